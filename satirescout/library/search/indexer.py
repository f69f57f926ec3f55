"""Index the queued stories: first their words, which is quick, then their vectors. Each batch is committed."""

from collections.abc import Callable, Sequence
from functools import cache
from hashlib import sha256
from typing import Any, Literal, NamedTuple

from sqlalchemy import ColumnElement, bindparam, column, delete, func, insert, or_, select, table, update

from satirescout.analysis import embedding
from satirescout.analysis.privacy import mask_story
from satirescout.analysis.search.labels import label_term
from satirescout.analysis.search.terms import STEMMER_VERSION, terms
from satirescout.library.database import Database
from satirescout.library.rules import release_hash, versions_to_export
from satirescout.library.schema import RECORDS_LOCK, records, search_terms, search_vectors
from satirescout.records.kinds import story_kinds
from satirescout.records.story import Story

Step = Literal["words", "meaning"]
Progress = Callable[[Step, int, int], None]
"""Told the step, and how many of how many stories are done."""

_WORDS_AT_ONCE, _VECTORS_AT_ONCE = 250, 16
# Of a story's terms, in characters: about 25,000 words, and within what a tsvector holds.
_LONGEST_TERMS = 150_000
_FTS5 = table("search_index", column("rowid"), column("terms"))
_NUMBER = search_terms.c.number
_LACKS_VECTOR = search_terms.c.has_vector == 0


class Backlog(NamedTuple):
    words: int
    """The stories that no search finds yet."""
    meaning: int
    """Those, and the stories that are found only by their words."""


class Indexer:
    def __init__(
        self, database: Database, refresh: Callable[[ColumnElement[bool]], None], on_progress: Progress
    ) -> None:
        self._database, self._refresh, self._on_progress = database, refresh, on_progress

    def backlog(self) -> Backlog:
        count = select(func.count()).select_from(search_terms)
        return Backlog(
            *(self._database.value(count.where(each)) or 0 for each in (_is_queued(), _LACKS_VECTOR))
        )

    def index_words(self, most: int | None = None) -> int:
        """Index the words of the latest queued stories, and return how many there were."""
        numbers = self._numbers(_is_queued(), most)
        self._in_batches("words", numbers, _WORDS_AT_ONCE, self._write_terms)
        return len(numbers)

    def index_meaning(self, most: int | None = None, among: Sequence[int] | None = None) -> int:
        """Embed the latest stories that lack a vector, and return how many there were."""
        numbers = self._numbers(or_(_LACKS_VECTOR, _is_queued()) if among else _LACKS_VECTOR, most)
        if among is not None:
            numbers = sorted(set(among).intersection(numbers))
        self._in_batches("meaning", numbers, _VECTORS_AT_ONCE, self._write_vectors)
        return len(numbers)

    def _numbers(self, condition: ColumnElement[bool], most: int | None) -> list[int]:
        # Sorted here, because to sort them the database would walk the whole table and not the index.
        return sorted(self._database.values(select(_NUMBER).where(condition)), reverse=True)[:most]

    def _in_batches(
        self, step: Step, numbers: list[int], size: int, write: Callable[[list[int]], None]
    ) -> None:
        for start in range(0, len(numbers), size):
            write(numbers[start : start + size])
            self._on_progress(step, min(start + size, len(numbers)), len(numbers))

    def _read(self, numbers: list[int], condition: ColumnElement[bool]) -> list[tuple[Any, Story]]:
        """Return each story with its row, masked by today's rules whichever rules stored it."""
        query = select(
            _NUMBER, search_terms.c.changes, records.c.kind, records.c.rules, records.c.document
        ).where(_NUMBER.in_(numbers), records.c.number == _NUMBER, condition)
        rows = self._database.rows(query)
        found = [(row, self._database.parse(story_kinds()[row.kind], row.document)) for row in rows]
        for row, story in found:
            if row.rules not in versions_to_export():
                mask_story(story)
        return found

    def _write_terms(self, numbers: list[int]) -> None:
        is_queued = search_terms.c.rules != _rules()
        made = {(row.number, row.changes): _columns(story) for row, story in self._read(numbers, is_queued)}
        if not made:
            return
        with self._database.writing(RECORDS_LOCK) as connection:
            # A story that a crawl has changed meanwhile stays queued.
            query = select(_NUMBER, search_terms.c.changes, search_terms.c.digest, search_terms.c.has_vector)
            rows = [
                {"story": number, "has_vector": int(has_vector and new["digest"] == digest), **new}
                for number, changes, digest, has_vector in connection.execute(
                    query.where(_NUMBER.in_(numbers), is_queued)
                )
                if (new := made.get((number, changes)))
            ]
            if not rows:
                return
            connection.execute(update(search_terms).where(bindparam("story") == _NUMBER), rows)
            edited = [row["story"] for row in rows if not row["has_vector"]]
            connection.execute(delete(search_vectors).where(search_vectors.c.number.in_(edited)))
            if self._database.is_sqlite:
                written = _NUMBER.in_([row["story"] for row in rows if row["terms"]])
                terms_of = select(_NUMBER, search_terms.c.terms).where(written).order_by(_NUMBER)
                connection.execute(insert(_FTS5).from_select(["rowid", "terms"], terms_of))

    def _write_vectors(self, numbers: list[int]) -> None:
        # The configured engine reads a story now, which gives it its tropes and spares a later search the wait.
        self._refresh(records.c.number.in_(numbers))
        self._write_terms(numbers)
        if not (found := self._read(numbers, search_terms.c.has_vector + 0 == 0)):
            return
        vectors = embedding.embed_stories([(story.title, story.text) for _, story in found])
        with self._database.writing(RECORDS_LOCK) as connection:
            for (row, story), vector in zip(found, vectors, strict=True):
                as_read = (row.number == _NUMBER, search_terms.c.digest == _digest(story), _LACKS_VECTOR)
                if connection.execute(update(search_terms).where(*as_read).values(has_vector=1)).rowcount:
                    stored = {"number": row.number, "vector": embedding.pack(vector)}
                    connection.execute(insert(search_vectors), stored)


@cache
def _rules() -> str:
    return f"{release_hash()}/{STEMMER_VERSION}"


def _is_queued() -> ColumnElement[bool]:
    # Unlike !=, two ranges can be read from the index.
    return or_(search_terms.c.rules < _rules(), search_terms.c.rules > _rules())


def _digest(story: Story) -> str:
    """While this stays the same, so does the story's vector."""
    text = f"{embedding.VERSION}\n{story.title}\n{story.text or ''}"
    return sha256(text.encode(errors="replace")).hexdigest()[:16]


def _columns(story: Story) -> dict[str, Any]:
    title, drama = terms(story.title), getattr(story, "drama", None)
    words = " ".join([*title, *terms(story.text or "")])[:_LONGEST_TERMS].split()
    if drama:
        words += [label_term("tag", each) for each in drama.drama_tags]
        words += [label_term("trope", each) for each in drama.tropes]
        words += [label_term("conflict", drama.conflict_type)] if drama.conflict_type else []
    return {
        "rules": _rules(),
        "digest": _digest(story),
        "title_length": min(len(title), len(words)),
        "terms": " ".join(words),
    }
