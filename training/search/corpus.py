"""Choose the stories that search is fitted on, and the thousand among which it is measured."""

import hashlib
from functools import cache

from training.labelled import Row, rows

POOL_SIZE = 1000
_SETS = ("aita", "aita_votes", "fresh_2022", "top_2013", "top_2024")
_SHORTEST = 300


@cache
def _stories() -> dict[str, Row]:
    every = (row for name in _SETS for row in rows(f"stories/{name}.jsonl.gz"))
    return {row["id"]: row for row in every if len(row["body"] or "") >= _SHORTEST}


def held_out_queries() -> list[Row]:
    return rows("editorial/whole_stories.jsonl")


def training_stories() -> list[Row]:
    """Return all but those with held-out queries, in a fixed random order."""
    held_out = {row["id"] for row in held_out_queries()}
    kept = (row for row in _stories().values() if row["id"] not in held_out)
    return sorted(kept, key=lambda row: hashlib.sha256(row["id"].encode()).digest())


def pool() -> list[Row]:
    held_out = [_stories()[row["id"]] for row in held_out_queries()]
    return training_stories()[: POOL_SIZE - len(held_out)] + held_out
