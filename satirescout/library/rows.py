"""A record as a row: its JSON, and the few things by which it is looked up and ranked."""

from datetime import datetime
from typing import Any

from satirescout.analysis.analysers import ranking_features
from satirescout.analysis.ranking import RankingFeatures
from satirescout.analysis.similarity import is_update, title_key
from satirescout.library.keys import indexable, key_of
from satirescout.library.stories import flags_of
from satirescout.records import RedditPost, Trend
from satirescout.records.kinds import AnyRecord
from satirescout.records.story import Story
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


def row_of(record: AnyRecord, run_id: str, features: RankingFeatures | None = None) -> StoredRow:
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
    fullness = 2 * (story.text is not None) - (EXCERPT_NOTE in story.notes)
    if isinstance(story, RedditPost):
        fullness = 2 * (story.text is not None or story.content.link_post) + (
            story.engagement.score is not None
        )
    return {
        "title_key": indexable(title_key(story)),
        "flags": flags_of(story),
        "source": indexable(story.origin),
        "conflict": story.conflict_type,
        "author": story.author and indexable(story.author),
        "published_at": _seconds(story.published_at),
        "crawled_at": _seconds(story.crawl_time),
        "fullness": fullness,
        "eligible": int(getattr(story, "is_satire", None) is not False),
        "is_update": int(is_update(story)),
    }
