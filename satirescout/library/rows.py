"""A record as a row: its JSON, and the few things by which it is looked up and ranked."""

from datetime import datetime
from typing import Any

from satirescout.analysis.ranking import RankingFeatures, ranking_features
from satirescout.analysis.similarity import Story, is_update, title_key
from satirescout.library.keys import indexable, key_of
from satirescout.library.stories import flags_of
from satirescout.records import Record, RedditPost, Trend
from satirescout.sources.satire.read import EXCERPT_NOTE

StoredRow = dict[str, Any]

_NO_STORY: StoredRow = {
    **dict.fromkeys(("source", "conflict", "author", "title_key", "published_at")),
    **RankingFeatures()._asdict(),
    "flags": "",
    "fullness": 0,
    "eligible": 0,
    "is_update": 0,
}


def _seconds(time: str | None) -> int | None:
    return int(datetime.fromisoformat(time).timestamp()) if time else None


def row_of(record: Record, run_id: str, features: RankingFeatures | None = None) -> StoredRow:
    """`features` spares working it out again."""
    row = {
        **_NO_STORY,
        "key": key_of(record),
        "kind": record.kind,
        "run_id": run_id,
        "document": record.model_dump_json(),
    }
    if isinstance(record, Trend):
        return row | {"crawled_at": _seconds(record.crawl_time)}
    return row | _story_columns(record) | (features or ranking_features(record))._asdict()


def _story_columns(story: Story) -> StoredRow:
    shared = {
        "crawled_at": _seconds(story.source.crawl_time),
        "title_key": indexable(title_key(story)),
        "flags": flags_of(story),
    }
    if isinstance(story, RedditPost):
        has_text = story.content.selftext is not None or story.content.link_post
        return shared | {
            "source": indexable(story.source.subreddit),
            "conflict": story.drama and story.drama.conflict_type,
            "author": story.source.author and indexable(story.source.author),
            "published_at": _seconds(story.source.created_at),
            "fullness": 2 * has_text + (story.engagement.score is not None),
            "eligible": 1,
            "is_update": int(is_update(story)),
        }
    return shared | {
        "source": indexable(story.source.site),
        "conflict": story.satire_type,
        "published_at": _seconds(story.source.published_at),
        "fullness": 0 if story.body is None else 1 if EXCERPT_NOTE in story.notes else 2,
        "eligible": int(story.is_satire is not False),
    }
