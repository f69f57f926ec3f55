"""Store each story's verdict and clearance, and log every change of them."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

import orjson
from sqlalchemy import ColumnElement, Connection, select, update

from satirescout.analysis.similarity import Fingerprint, copy_prefilter
from satirescout.core.errors import SatireScoutError
from satirescout.library.activity import Event, log
from satirescout.library.clearances import Clearance, review_version
from satirescout.library.database import Database
from satirescout.library.schema import marks
from satirescout.library.stories import StoredStory

Mark = Literal["starred", "used", "rejected", "cleared", "none", "held"]
"""`none` takes a verdict back, and `held` takes `cleared` back."""

USED_OR_REJECTED = ("used", "rejected")
HOLD_MARKS = ("cleared", "held")
_MARKS_LOCK = 0x5A7B


class StaleChangeError(SatireScoutError):
    """A story is no longer in the state that a change was made on, so nothing was changed."""


@dataclass(frozen=True, slots=True)
class Marks:
    database: Database

    def set(
        self,
        stored: StoredStory,
        mark: Mark,
        now: datetime,
        *,
        author: str | None = None,
        before: str | None = None,
        along: Sequence[StoredStory] = (),
        expected: dict[str, str | None] | None = None,
    ) -> Event:
        """Give a verdict to the story and those `along` with it, or clear the text that `stored` has.

        `expected` has verdicts by key. If one differs, StaleChangeError is raised; if not, all get the new one.
        """
        at, version = int(now.timestamp()), review_version(stored.story)
        event = Event(stored.key, "mark", mark, at, author, before, version)
        verdict = None if mark == "none" else mark
        with self.database.writing(_MARKS_LOCK) as connection:
            if expected:
                query = select(marks.c.key, marks.c.verdict).where(marks.c.key.in_(expected))
                if dict.fromkeys(expected) | dict(connection.execute(query).all()) != expected:
                    raise StaleChangeError("the story was marked by someone else just now")
            if mark in HOLD_MARKS:
                cleared = Clearance.of(stored.story).columns()
                cleared |= {"cleared_version": version, "checked_version": version}
                self._write(
                    connection,
                    stored.key,
                    at=at,
                    **(cleared if mark == "cleared" else dict.fromkeys(cleared)),
                )
            else:
                # This reaches a purged copy too, whose verdict would otherwise keep the story away for good.
                named = update(marks).where(marks.c.key.in_(expected or ()))
                connection.execute(named.values(verdict=verdict, at=at))
                for each in (stored, *along):
                    fingerprint = verdict and _fingerprint(each)
                    self._write(connection, each.key, at=at, verdict=verdict, fingerprint=fingerprint)
            log(connection, event)
        return event

    def verdicts(self) -> dict[str, str]:
        """Return each verdict by key, the latest first. A story's copies and episodes each have theirs."""
        query = select(marks.c.key, marks.c.verdict).where(marks.c.verdict.is_not(None))
        with self.database.reading() as connection:
            return dict(connection.execute(query.order_by(marks.c.at.desc(), marks.c.key)).all())

    def times(self) -> dict[str, int]:
        """Return when each story was last marked, by key."""
        with self.database.reading() as connection:
            return dict(connection.execute(select(marks.c.key, marks.c.at)).all())

    def used_or_rejected(self) -> dict[str, Fingerprint]:
        """Return the fingerprints of the stories that were used or rejected, by key."""
        stored = self._fingerprints(marks.c.verdict.in_(USED_OR_REJECTED))
        return {key: Fingerprint(frozenset(shingles), headline) for key, shingles, headline in stored}

    def resembling(self, prints: Sequence[Fingerprint]) -> dict[str, Fingerprint]:
        """Return, by key, the fingerprints of the stories with a verdict that may be copies of these."""
        may_be_copy = copy_prefilter(prints)
        return {
            key: Fingerprint(frozenset(shingles), headline)
            for key, shingles, headline in self._fingerprints(marks.c.verdict.is_not(None))
            if may_be_copy(shingles, headline)
        }

    def without_fingerprint(self) -> list[str]:
        """Return the keys of the stars of release 0.1.0, which kept no fingerprint for them."""
        query = select(marks.c.key).where(marks.c.verdict.is_not(None), marks.c.fingerprint.is_(None))
        with self.database.reading() as connection:
            return list(connection.scalars(query))

    def add_fingerprints(self, stories: Sequence[StoredStory]) -> None:
        for stored in stories:
            lacking = update(marks).where(marks.c.key == stored.key, marks.c.fingerprint.is_(None))
            with self.database.writing(_MARKS_LOCK) as connection:
                connection.execute(lacking.values(fingerprint=_fingerprint(stored)))

    def _fingerprints(self, condition: ColumnElement[bool]) -> Iterator[tuple[str, list[int], str]]:
        query = select(marks.c.key, marks.c.fingerprint).where(condition, marks.c.fingerprint.is_not(None))
        with self.database.reading() as connection:
            for key, fingerprint in connection.execute(query):
                shingles, headline = orjson.loads(fingerprint)
                yield key, shingles, headline

    def _write(self, connection: Connection, key: str, **columns: object) -> None:
        upsert = self.database.insert(marks).on_conflict_do_update(index_elements=["key"], set_=columns)
        connection.execute(upsert, {"key": key, **columns})


def _fingerprint(stored: StoredStory) -> str:
    """Kept apart from the text, so that a copy is still known after the story is purged."""
    known = Fingerprint.of(stored.story)
    return json.dumps([sorted(known.shingles), known.headline])
