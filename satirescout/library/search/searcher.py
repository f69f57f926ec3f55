"""Rank the library's stories for a search, by BM25 and the cosine of their vectors together."""

import logging
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cache, reduce

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import Connection, select

from satirescout.analysis.embedding import Vectors, unit
from satirescout.analysis.search.query import Query, keyword_query, parse_query
from satirescout.core.errors import SatireScoutError
from satirescout.library.database import Database
from satirescout.library.schema import search_terms
from satirescout.library.search import filters
from satirescout.library.search.filters import Search
from satirescout.library.search.indexer import Backlog, Indexer
from satirescout.library.search.postings import Numbers, numbers_of, with_phrase, with_words
from satirescout.library.search.vectors import VectorCache
from satirescout.library.stories import StoredStory, Stories

# Relevance is the cosine, plus these shares of BM25 and for having every word.
_BM25_WEIGHT, _EVERY_WORD = 0.8, 0.05
# A first pass knows only which words a story has. Its best are then read and scored in full.
_RESCORED, _WORDS_LOOKED_UP, _PRESENCE_WEIGHT = 250, 8, 0.5
# A story without every word must reach this share of the best relevance, within these bounds.
_LEAST_SHARE, _FAINT, _CLEAR, _MOST_CLOSE = 0.55, 0.36, 0.5, 100
_LEAST_LIKENESS = 0.15
# A search first embeds the stories that lack a vector, unless that would take more than a few minutes.
_MOST_EMBEDDED_FIRST = 2000
_WHILE_SERVING, _SECONDS_IDLE, _SECONDS_AFTER_FAILURE = 100, 2, 60


@dataclass(frozen=True, slots=True)
class Results:
    numbers: list[int]
    """The best first. With neither words nor a story to resemble, the latest first."""
    relevance: dict[int, float] = field(default_factory=dict)
    """By number, of those that were scored in full. About 0.4 is a faint match, and 1 a very strong one."""
    with_every_word: frozenset[int] = frozenset()
    query: Query | None = None
    backlog: Backlog = field(default_factory=lambda: Backlog(0, 0))


class Searcher:
    def __init__(self, database: Database, stories: Stories, indexer: Indexer) -> None:
        self._database, self._stories, self.indexer = database, stories, indexer
        self.vectors = VectorCache(database)
        self._is_serving = False

    def stories(self, search: Search, count: int = 25) -> list[StoredStory]:
        return self._stories.with_numbers(self.find(search).numbers[:count])

    def find(self, search: Search) -> Results:
        is_ranked = bool(search.words.strip() or search.like)
        backlog = Backlog(0, 0)
        if is_ranked or search.facets:
            backlog = self.catch_up(with_meaning=is_ranked or bool(search.trope))
        query = self._query(search)
        required, excluded = filters.required(search, self._stories), filters.excluded(search, self._stories)
        with self._database.reading() as connection:
            allowed = [numbers_of(connection, each) for each in required]
            allowed += [with_words(connection, [[[facet]]]) for facet in search.facets]
            allowed += [with_phrase(connection, phrase) for phrase in (query.phrases if query else ())]
            barred = [numbers_of(connection, each) for each in excluded]
            barred.append(np.array([*search.without, search.like or 0], np.int64))
            if not is_ranked:
                numbers = numbers_of(connection, filters.every_story())
                return Results(
                    np.sort(numbers[_passes(numbers, allowed, barred)])[::-1].tolist(), backlog=backlog
                )
        if query is None:
            return Results([], backlog=backlog)
        return self._rank(query, allowed, barred, backlog, is_typed=bool(search.words.strip()))

    def vectors_of(self, numbers: Sequence[int], *, can_wait: bool = False) -> dict[int, Vectors]:
        """Return these stories' vectors by number, after embedding those that have none.

        With `can_wait`, a server leaves that to its background thread.
        """
        if numbers and not (can_wait and self._is_serving):
            self.indexer.index_meaning(among=numbers)
        return self.vectors.current().of(list(numbers))

    def catch_up(self, *, with_meaning: bool = True) -> Backlog:
        """Index what is queued, as far as a search should wait for, and return what is left."""
        backlog = self.indexer.backlog()
        if backlog.words and (backlog.words <= _WHILE_SERVING or not self._is_serving):
            self.indexer.index_words()
            backlog = self.indexer.backlog()
        if with_meaning and not self._is_serving and 0 < backlog.meaning <= _MOST_EMBEDDED_FIRST:
            self.indexer.index_meaning()
            backlog = self.indexer.backlog()
        return backlog if with_meaning else Backlog(backlog.words, 0)

    @contextmanager
    def indexing_in_background(self) -> Iterator[None]:
        """Index whatever is stored in a background thread, so that no search on a server waits for it."""
        stop = threading.Event()

        def work() -> None:
            pause = 0
            while not stop.wait(pause):
                try:
                    done = self.indexer.index_words(most=500) or self.indexer.index_meaning(most=16)
                    if not done and len(self.vectors.current().numbers):
                        _load_models()
                    pause = 0 if done else _SECONDS_IDLE
                except Exception as error:
                    # Another kind of error may quote a story.
                    cause = error if isinstance(error, SatireScoutError) else type(error).__name__
                    logging.getLogger(__name__).warning("indexing for search has paused: %s", cause)
                    pause = _SECONDS_AFTER_FAILURE

        thread, self._is_serving = threading.Thread(target=work, name="search indexer"), True
        thread.start()
        try:
            yield
        finally:
            stop.set()
            thread.join()
            self._is_serving = False

    def _query(self, search: Search) -> Query | None:
        typed = parse_query(search.words) if any(map(str.isalnum, search.words)) else None
        if not search.like:
            return typed
        read = select(search_terms.c.terms, search_terms.c.title_length).where(
            search_terms.c.number == search.like
        )
        own = self.vectors_of([search.like]).get(search.like)
        with self._database.reading() as connection:
            row = connection.execute(read).first()
        if own is None or row is None:
            return None
        vector = self.vectors.current().distinctive(own)
        if typed:
            return replace(typed, vector=unit(typed.vector + vector))
        return keyword_query(row.terms.split(), row.title_length, vector)

    def _rank(
        self, query: Query, allowed: list[Numbers], barred: list[Numbers], backlog: Backlog, *, is_typed: bool
    ) -> Results:
        stored, concepts = self.vectors.current(), query.concepts
        with self._database.reading() as connection:
            postings = [with_words(connection, [each.spellings]) for each in concepts[:_WORDS_LOOKED_UP]]
            whole = reduce(np.intersect1d, postings) if postings and is_typed else np.empty(0, np.int64)
            if len(whole) and concepts[_WORDS_LOOKED_UP:]:
                whole = with_words(connection, [each.spellings for each in concepts])
            for at, concept in enumerate(concepts[:_WORDS_LOOKED_UP]):
                if concept.labels:
                    labelled = with_words(connection, [[[each] for each in concept.labels]])
                    postings[at] = np.union1d(postings[at], labelled)
            size = 1 + max(each.max(initial=0) for each in (stored.numbers, whole, *postings))
            cosine, present = np.full(size, np.nan, np.float32), np.zeros(size, np.float32)
            cosine[stored.numbers] = stored.similarities(query.vector)
            for concept, numbers in zip(concepts, postings, strict=False):
                present[numbers] += concept.weight / query.weight
            has_all = np.zeros(size, bool)
            has_all[whole] = True
            numbers = np.flatnonzero(~np.isnan(cosine) | (present > 0))
            numbers = numbers[_passes(numbers, allowed, barred)]
            rough = _fused(cosine[numbers], np.float32(_PRESENCE_WEIGHT) * present[numbers], has_all[numbers])
            order = numbers[np.argsort(-rough)]
            best, rest = order[:_RESCORED], order[_RESCORED:]
            bm25 = _bm25(connection, query, best.tolist())
        scores = _fused(cosine[best], _BM25_WEIGHT * bm25, has_all[best])
        least = np.clip(_LEAST_SHARE * scores.max(initial=0), _FAINT if is_typed else _LEAST_LIKENESS, _CLEAR)
        ranks = np.lexsort((-best, -scores))
        best, scores = best[ranks], scores[ranks]
        is_close = ~has_all[best] & (scores >= least)
        shown = has_all[best] | (is_close & (np.cumsum(is_close) <= _MOST_CLOSE))
        return Results(
            numbers=[*best[shown].tolist(), *rest[has_all[rest]].tolist()],
            relevance=dict(zip(best[shown].tolist(), scores[shown].tolist(), strict=True)),
            with_every_word=frozenset(order[has_all[order]].tolist()),
            query=query,
            backlog=backlog,
        )


@cache
def _load_models() -> None:
    """Read the encoder, the vocabulary and the dictionary before the first search needs them."""
    parse_query("story 婚礼")


def _passes(numbers: Numbers, allowed: list[Numbers], barred: list[Numbers]) -> NDArray[np.bool_]:
    passes = np.isin(numbers, np.concatenate(barred), invert=True)
    for each in allowed:
        passes &= np.isin(numbers, each)
    return passes


def _fused(cosine: Vectors, words: Vectors, has_all: NDArray[np.bool_]) -> Vectors:
    """Where a story has no vector yet, its words stand for its meaning too."""
    return (np.where(np.isnan(cosine), words, cosine) + words + _EVERY_WORD * has_all).astype(np.float32)


def _bm25(connection: Connection, query: Query, numbers: list[int]) -> Vectors:
    scores = {}
    if query.concepts:
        read = select(search_terms.c.number, search_terms.c.terms, search_terms.c.title_length)
        rows = connection.execute(read.where(search_terms.c.number.in_(numbers)))
        scores = {number: query.bm25(terms.split(), title_length) for number, terms, title_length in rows}
    return np.array([scores.get(number, 0) for number in numbers], np.float32)
