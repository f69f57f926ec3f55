"""Choose the stories that search is fitted on, and the thousand among which it is measured."""

import hashlib
from datetime import UTC, datetime
from functools import cache

from satirescout.library.library import Library
from satirescout.library.rows import row_of
from satirescout.records import RedditPost
from satirescout.sources.reddit.rows import post_from_row
from tools.standin.reddit import post_row
from training.labelled import Row, rows

POOL_SIZE = 1000
NOW = datetime(2026, 1, 15, tzinfo=UTC)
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


def store(library: Library, stories: list[Row]) -> None:
    """Store the stories as one day's posts. They are masked, flagged and scored when first read."""
    posted = int(NOW.timestamp()) - 2 * 86_400
    fields = ("subreddit", "title", "score", "num_comments")
    raw = (
        post_row(row["id"], posted, selftext=row["body"], **{name: row[name] for name in fields})
        for row in stories
    )
    posts = (post_from_row(row, "file", NOW) for row in raw)
    library.records.save([row_of(post, "pool") for post in posts if isinstance(post, RedditPost)])
