"""The stored posts and satire pieces, as the shortlist and the board look them up."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

import orjson
from sqlalchemy import ColumnElement, Float, Select, and_, case, cast, func, or_, select

from satirescout.analysis.platforms import ARCHIVES, TIMELESS_FRESHNESS, votes_of
from satirescout.analysis.ranking import RankingFeatures, Weights
from satirescout.analysis.similarity import is_sequel, linked_posts, title_key
from satirescout.library.clearances import Clearance, flags_in
from satirescout.library.database import Database
from satirescout.library.keys import indexable
from satirescout.library.schema import marks, records
from satirescout.records.kinds import story_kinds
from satirescout.records.story import Story

_AT_ONCE = 400
_MOST_RELATIVES = 2000
_VOTES_COMPARED = 1000
_JOINED = records.outerjoin(marks, marks.c.key == records.c.key)
_IS_STORY = records.c.kind != "trend"
_IS_OPEN = or_(marks.c.verdict.is_(None), marks.c.verdict == "starred")
_IS_HELD = and_(records.c.flags != "", func.coalesce(marks.c.cleared_version, "") != records.c.flags)
# The sum hides the column from SQLite, which would otherwise scan the ranking index for a look-up by title.
_IS_ELIGIBLE = records.c.eligible + 0 == 1
_MARKED = (marks.c.verdict, marks.c.cleared_flags, marks.c.cleared_passages)
_FEATURES = [records.c[name] for name in RankingFeatures._fields]


@dataclass(frozen=True, slots=True)
class StoredStory:
    number: int
    """Rises in the order in which stories were first stored."""
    key: str
    story: Story
    features: RankingFeatures
    published_at: int | None
    verdict: str | None
    is_held: bool
    listed_on: int = 0
    """The ordinal of the day on which a scout first listed it, or 0."""
    clearance: Clearance | None = None


class Stories:
    def __init__(self, database: Database, refresh: Callable[[ColumnElement[bool]], None]) -> None:
        self._database, self._refresh = database, refresh

    def find(self, key: str) -> StoredStory | None:
        return next(iter(self._load(records.c.key == indexable(key))), None)

    def find_all(self, keys: Iterable[str]) -> list[StoredStory]:
        """Return those that the library holds, in the order of the keys."""
        keys = list(dict.fromkeys(keys))
        found = {each.key: each for some in _in_batches(keys) for each in self._load(records.c.key.in_(some))}
        return [found[key] for key in keys if key in found]

    def best(self, weights: Weights, now: datetime, count: int) -> list[StoredStory]:
        """Return the best that are not used or rejected."""
        return self.with_numbers(list(self.best_scores(weights, now, count)))

    def best_scores(self, weights: Weights, now: datetime, count: int) -> dict[int, float]:
        """Return their scores by number, without a rising theme's part. The sum runs over a narrow index."""
        spent = select(records.c.number).select_from(marks.join(records, marks.c.key == records.c.key))
        spent, merit = spent.where(~_IS_OPEN).correlate(None), _merit(weights, now).label("merit")
        query = select(records.c.number, merit).where(records.c.eligible == 1, records.c.number.not_in(spent))
        with self._database.reading() as connection:
            rows = connection.execute(query.order_by(merit.desc(), records.c.number).limit(count))
            return {number: 100 * total / weights.full_marks for number, total in rows}

    def numbers_of(self, keys: Iterable[str]) -> dict[str, int]:
        """Return the number of each story that the library holds, by key."""
        query = select(records.c.key, records.c.number)
        with self._database.reading() as connection:
            pages = (query.where(records.c.key.in_(some)) for some in _in_batches(list(keys)))
            return {key: number for page in pages for key, number in connection.execute(page)}

    def facets_of(self, numbers: list[int]) -> dict[int, frozenset[str]]:
        """Return each story's source and conflict type, by number."""
        query = select(records.c.number, records.c.source, records.c.conflict)
        with self._database.reading() as connection:
            pages = (query.where(records.c.number.in_(some)) for some in _in_batches(numbers))
            rows = [row for page in pages for row in connection.execute(page)]
        return {row.number: frozenset({f"source {row.source}", f"conflict {row.conflict}"}) for row in rows}

    def best_beyond_reddit(
        self, weights: Weights, now: datetime, count: int, origin: str | None = None
    ) -> list[StoredStory]:
        """Return the best open stories of kind `story`, whose votes and age `best` would hold against them."""
        is_timeless = or_(records.c.published_at.is_(None), *map(_is_on, ARCHIVES))
        lasting = _merit(weights.model_copy(update={"drama": 0, "freshness": 0}), now)
        fresh = _freshness(weights, now)
        fresh = case((and_(is_timeless, fresh < TIMELESS_FRESHNESS), TIMELESS_FRESHNESS), else_=fresh)
        query = select(records.c.number).select_from(_JOINED)
        query = query.where(records.c.kind == "story", _IS_ELIGIBLE, _IS_OPEN)
        query = query.where(records.c.source == indexable(origin)) if origin else query
        order = (lasting + fresh * weights.freshness).desc()
        return self._numbered(query.order_by(order, records.c.number).limit(count))

    def votes_on(self, platform: str) -> list[int]:
        """Return the votes of a platform's latest stories, lowest first."""
        query = select(records.c.document).where(records.c.kind == "story", _is_on(platform))
        with self._database.reading() as connection:
            documents = connection.scalars(query.order_by(records.c.number.desc()).limit(_VOTES_COMPARED))
            counts = [orjson.loads(document)["engagement"] for document in documents]
        votes = (votes_of(each["score"], each["num_comments"]) for each in counts)
        return sorted(each for each in votes if each is not None)

    def relatives(self, found: Sequence[StoredStory]) -> list[StoredStory]:
        """Find the other stories that may be their reposts, originals or updates."""
        stories = [each.story for each in found]
        sequels = list(filter(is_sequel, stories))
        leads: list[tuple[ColumnElement[Any], set[Any], ColumnElement[bool]]] = [
            (records.c.title_key, {indexable(title_key(story)) for story in stories} - {""}, _IS_STORY),
            (records.c.key, {link for story in sequels for link in linked_posts(story)}, _IS_STORY),
            (records.c.author, {story.author for story in sequels}, _IS_STORY),
            (records.c.author, {story.author for story in stories}, records.c.is_update == 1),
        ]
        numbers: set[int] = set()
        with self._database.reading() as connection:
            for column, values, condition in leads:
                for some in _in_batches(sorted(filter(None, values))):
                    query = select(records.c.number).where(column.in_(some), condition, _IS_ELIGIBLE)
                    numbers.update(connection.scalars(query.limit(_MOST_RELATIVES)))
        return self.with_numbers(sorted(numbers - {each.number for each in found}))

    def best_held(
        self, weights: Weights, now: datetime, start: int, count: int, *, cleared: bool = False
    ) -> list[StoredStory]:
        """Return the stories that wait for a safety review, or those that were cleared, best first."""
        query = select(records.c.number).select_from(_JOINED).where(*self._flagged(cleared))
        query = query.order_by(_merit(weights, now).desc(), records.c.number).offset(start).limit(count)
        # Loading a story flags it by today's rules, which may move it off this list or change its place.
        self._numbered(query)
        return [each for each in self._numbered(query) if flags_in(each.story) and each.is_held != cleared]

    def count_held(self, *, cleared: bool = False) -> int:
        if cleared:
            query = select(func.count()).select_from(_JOINED).where(*self._flagged(cleared))
        else:
            query = select(func.count()).select_from(self.held_numbers().subquery())
        with self._database.reading() as connection:
            return connection.scalar(query) or 0

    def held_numbers(self) -> Select[Any]:
        """Every page counts these, so only the marked records are read, and the rest come from an index."""
        is_flagged, *waits = self._flagged(cleared=False)
        is_marked = records.c.key.in_(select(marks.c.key).correlate(None))
        settled = select(records.c.number).select_from(_JOINED).where(is_marked, ~and_(*waits))
        return select(records.c.number).where(is_flagged, records.c.number.not_in(settled.correlate(None)))

    def _flagged(self, cleared: bool) -> list[ColumnElement[bool]]:
        self._refresh(
            records.c.key.in_(select(marks.c.key).where(marks.c.cleared_flags.is_not(None)).correlate(None))
        )
        # The first term lets the database start from its index of flags.
        return [records.c.flags > "", *([~_IS_HELD] if cleared else [_IS_HELD, _IS_OPEN])]

    def choices(self, name: Literal["source", "conflict"]) -> list[str]:
        with self._database.reading() as connection:
            return sorted(filter(None, connection.scalars(select(records.c[name]).distinct())), key=str.lower)

    def last_number(self) -> int:
        with self._database.reading() as connection:
            return connection.scalar(select(func.max(records.c.number))) or 0

    def _numbered(self, query: Select[Any]) -> list[StoredStory]:
        with self._database.reading() as connection:
            numbers = list(connection.scalars(query))
        return self.with_numbers(numbers)

    def with_numbers(self, numbers: list[int]) -> list[StoredStory]:
        found = {
            each.number: each
            for some in _in_batches(numbers)
            for each in self._load(records.c.number.in_(some))
        }
        return [found[number] for number in numbers if number in found]

    def _load(self, condition: ColumnElement[bool]) -> list[StoredStory]:
        """Every story that is shown passes here, and is first brought up to today's rules."""
        self._refresh(condition)
        query = select(records, *_MARKED, _IS_HELD.label("is_held")).select_from(_JOINED)
        with self._database.reading() as connection:
            rows = connection.execute(query.where(condition, _IS_STORY)).all()
        return [
            StoredStory(
                number=row.number,
                key=row.key,
                story=self._database.parse(story_kinds()[row.kind], row.document),
                features=RankingFeatures(*(getattr(row, name) for name in RankingFeatures._fields)),
                published_at=row.published_at,
                verdict=row.verdict,
                is_held=bool(row.is_held),
                listed_on=row.listed_on,
                clearance=Clearance.from_columns(row.cleared_flags, row.cleared_passages),
            )
            for row in rows
        ]


def _is_on(platform: str) -> ColumnElement[bool]:
    return or_(records.c.source == platform, records.c.source.startswith(f"{platform}/", autoescape=True))


def _freshness(weights: Weights, now: datetime) -> ColumnElement[float]:
    age = now.timestamp() - cast(records.c.published_at, Float)
    half_life = weights.half_life_days * 86_400
    return case((age.is_(None), 0), (age <= 0, 1), else_=half_life / (half_life + age))


def _merit(weights: Weights, now: datetime) -> ColumnElement[float]:
    fresh = _freshness(weights, now)
    return sum((column * getattr(weights, column.name) for column in _FEATURES), fresh * weights.freshness)


def _in_batches(values: list[Any]) -> list[list[Any]]:
    return [values[start : start + _AT_ONCE] for start in range(0, len(values), _AT_ONCE)]
