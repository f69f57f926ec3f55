"""Read sets of story numbers: from the full-text index (FTS5 or `tsvector`), or from any SELECT."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import Connection, Select, Text, cast, column, func, select, table, text

from satirescout.library.schema import search_terms

Numbers = NDArray[np.int64]
Spellings = Sequence[Sequence[str]]

_FTS5 = table("search_index", column("rowid"))


def numbers_of(connection: Connection, query: Select[Any]) -> Numbers:
    """They come as one string, which is ten times as fast as a row each."""
    (found,) = query.subquery().c
    joined = connection.scalar(select(func.aggregate_strings(cast(found, Text), " ")))
    return np.fromstring(joined or "", np.int64, sep=" ")


def with_words(connection: Connection, words: Sequence[Spellings]) -> Numbers:
    """Find the stories that have every word, each in any of its spellings."""
    if connection.dialect.name == "sqlite":
        matches = text("search_index MATCH :words").bindparams(words=_expression(words, '"', "AND", "OR"))
        return numbers_of(connection, select(_FTS5.c.rowid).where(matches))
    # For a common word the planner would scan the table, and unpack every story's terms.
    connection.exec_driver_sql("SET LOCAL enable_seqscan = off")
    matches = text("search_index @@ CAST(:words AS tsquery)").bindparams(
        words=_expression(words, "'", "&", "|")
    )
    return numbers_of(connection, select(search_terms.c.number).where(matches))


def with_phrase(connection: Connection, phrase: Sequence[str]) -> Numbers:
    candidates = with_words(connection, [[phrase]])
    if len(phrase) == 1:
        return candidates
    in_order = (" " + search_terms.c.terms + " ").contains(f" {' '.join(phrase)} ")
    pages = np.array_split(candidates, len(candidates) // 2000 + 1)
    query = select(search_terms.c.number).where(in_order)
    return np.concatenate(
        [numbers_of(connection, query.where(search_terms.c.number.in_(page.tolist()))) for page in pages]
    )


def _expression(words: Sequence[Spellings], quote: str, both: str, either: str) -> str:
    """A term is only letters and digits, so none can end its quotation."""

    def all_of(terms: Sequence[str]) -> str:
        return "(" + f" {both} ".join(f"{quote}{term}{quote}" for term in terms) + ")"

    return f" {both} ".join("(" + f" {either} ".join(map(all_of, spellings)) + ")" for spellings in words)
