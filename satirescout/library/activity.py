"""Log who did what to each story: marks, notes, assignments and a production's link and views."""

import secrets
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field, fields
from datetime import UTC, datetime
from typing import Literal

from sqlalchemy import ColumnElement, Connection, insert, select, update

from satirescout.core.batches import batched
from satirescout.library.database import Database
from satirescout.library.schema import activity

Action = Literal["mark", "note", "removed_note", "assignee", "link", "views", "dismissed"]


@dataclass(frozen=True, slots=True)
class Event:
    key: str
    action: Action
    value: str
    at: int
    author: str | None = None
    before: str | None = None
    """For a mark, the mark that takes it back."""
    version: str | None = None
    """For a mark, the story's `review_version` when it was made."""
    id: str = field(default_factory=lambda: secrets.token_hex(8))

    @property
    def time(self) -> datetime:
        return datetime.fromtimestamp(self.at, UTC)

    def as_json(self) -> dict[str, object]:
        at = f"{self.time:%Y-%m-%dT%H:%M:%SZ}"
        return {
            "id": self.id,
            "at": at,
            "author": self.author,
            "action": self.action,
            "value": self.value or None,
        }


@dataclass(frozen=True, slots=True)
class Production:
    """What a story's events add up to."""

    assignee: str | None = None
    link: str | None = None
    views: int | None = None
    notes: tuple[Event, ...] = ()

    @classmethod
    def of(cls, events: Sequence[Event]) -> "Production":
        latest = {event.action: event.value or None for event in events}
        views = latest.get("views")
        notes = tuple(event for event in events if event.action == "note")
        return cls(latest.get("assignee"), latest.get("link"), None if views is None else int(views), notes)

    def as_json(self) -> dict[str, object]:
        notes = [note.as_json() for note in self.notes]
        return {"assignee": self.assignee, "link": self.link, "views": self.views, "notes": notes}


def log(connection: Connection, event: Event) -> None:
    connection.execute(insert(activity), asdict(event))


@dataclass(frozen=True, slots=True)
class Activity:
    """Store events. They are only added, so two libraries join by the union of theirs."""

    database: Database

    def add(self, *events: Event) -> None:
        with self.database.writing() as connection:
            for event in events:
                log(connection, event)

    def find(self, event_id: str) -> Event | None:
        return next(iter(self._select(activity.c.id == event_id)), None)

    def of(self, keys: Iterable[str]) -> list[Event]:
        """Return the events of these stories, oldest first."""
        return self._select(*(activity.c.key.in_(page) for page in batched(keys)))

    def all_of(self, *actions: Action) -> list[Event]:
        """Return the events of these kinds for every story, oldest first."""
        return self._select(activity.c.action.in_(actions))

    def results(self) -> dict[str, Production]:
        """Return the link and views of each story that has either, by key."""
        events: dict[str, list[Event]] = {}
        for event in self.all_of("link", "views"):
            events.setdefault(event.key, []).append(event)
        results = {key: Production.of(each) for key, each in events.items()}
        return {key: result for key, result in results.items() if result != Production()}

    def remove_note(self, event_id: str) -> bool:
        """Erase a note's text. The event stays, so that importing an older export does not bring it back."""
        note = update(activity).where(activity.c.id == event_id, activity.c.action == "note")
        with self.database.writing() as connection:
            removed = connection.execute(note.values(action="removed_note", value="")).rowcount
        self.database.wipe_log()
        return bool(removed)

    def _select(self, *conditions: ColumnElement[bool]) -> list[Event]:
        rows = [row for each in conditions for row in self.database.rows(select(activity).where(each))]
        rows.sort(key=lambda row: (row.at, row.number))
        return [Event(*(getattr(row, each.name) for each in fields(Event))) for row in rows]
