"""Define a search's query and filters, and find the stories that pass them."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time
from typing import Any, Literal

from sqlalchemy import Select, select

from satirescout.analysis.search.labels import label_term
from satirescout.library.keys import indexable
from satirescout.library.marks import USED_OR_REJECTED
from satirescout.library.schema import marks, records
from satirescout.library.stories import Stories
from satirescout.records.kinds import story_kinds

State = Literal["open", "starred", "used", "rejected", "held"]

LONGEST_QUERY = 1000


@dataclass(frozen=True, slots=True)
class Search:
    """A blank field filters nothing."""

    words: str = ""
    like: int | None = None
    """The number of a story that the results should resemble."""
    kind: str = ""
    source: str = ""
    conflict: str = ""
    trope: str = ""
    tag: str = ""
    state: State | Literal[""] = ""
    since: date | None = None
    until: date | None = None
    """The last day of publication, in UTC, which is included."""
    without: frozenset[int] = frozenset()
    only_listable: bool = False
    """Leave out what no shortlist may have: the held, the used, the rejected, and what tells no story."""

    @property
    def facets(self) -> list[str]:
        return [label_term(name, value) for name in ("trope", "tag") if (value := getattr(self, name))]


def required(search: Search, stories: Stories) -> list[Select[Any]]:
    """Select the numbers that pass each filter. Apart, each is answered by an index, and no record is read."""
    numbers = select(records.c.number)
    selects: list[Select[Any]] = [
        numbers.where(records.c[name] == indexable(value))
        for name in ("kind", "source", "conflict")
        if (value := getattr(search, name))
    ]
    if search.since or search.until:
        first = datetime.combine(search.since or date.min, time.min, UTC).timestamp()
        last = datetime.combine(search.until or date.max, time(23, 59, 59), UTC).timestamp()
        dated = records.c.published_at.between(int(first), int(last))
        selects.append(numbers.where(records.c.eligible.in_((0, 1)), dated))
    if search.state == "held":
        selects.append(stories.held_numbers())
    elif search.state and search.state != "open":
        selects.append(_marked(search.state))
    return selects


def excluded(search: Search, stories: Stories) -> list[Select[Any]]:
    if search.only_listable:
        return [
            _marked(*USED_OR_REJECTED),
            stories.held_numbers(),
            select(records.c.number).where(records.c.eligible == 0),
        ]
    return [_marked("starred", *USED_OR_REJECTED)] if search.state == "open" else []


def every_story() -> Select[Any]:
    return select(records.c.number).where(records.c.kind.in_(list(story_kinds())))


def _marked(*verdicts: str) -> Select[Any]:
    keys = select(marks.c.key).where(marks.c.verdict.in_(verdicts))
    return select(records.c.number).where(records.c.key.in_(keys))
