"""Turn a record into a row: its JSON, and the columns by which it is looked up, merged and ranked."""

from typing import Any

from pydantic import BaseModel

from satirescout.analysis.analysers import is_story, ranking_features
from satirescout.analysis.ranking import RankingFeatures
from satirescout.analysis.similarity import is_sequel, title_key
from satirescout.library.clearances import review_version
from satirescout.library.keys import indexable, key_of
from satirescout.library.withdrawals import Stamp, seconds, stamp_of
from satirescout.records import Trend
from satirescout.records.kinds import AnyRecord
from satirescout.records.story import Story

StoredRow = dict[str, Any]

NO_RUN = "imported"
"""The run of a record that came from a feed or a plain export."""

_NO_STORY: StoredRow = {
    **dict.fromkeys(("source", "conflict", "author", "title_key", "published_at")),
    **RankingFeatures()._asdict(),
    "flags": "",
    "rules": "",
    "field_times": None,
    "listed_on": 0,
    "eligible": 0,
    "is_update": 0,
}


class FieldTimes(BaseModel):
    observed_at: int | None = None
    """For a dump's row that does not say when it was retrieved: the earliest that it can have been."""
    earlier: dict[str, Stamp] = {}
    """By path, the fields that are older than the record's latest observation."""
    deleted_comments: dict[str, Stamp] = {}

    def column(self) -> str | None:
        return self.model_dump_json() if self.observed_at or self.earlier or self.deleted_comments else None


def row_of(
    record: AnyRecord,
    run_id: str,
    features: RankingFeatures | None = None,
    rules: str = "",
    observed_at: int | None = None,
) -> StoredRow:
    """Build a record's row. Give `features` if known, and `rules`, the version that analysed the record."""
    row = {
        **_NO_STORY,
        "key": key_of(record),
        "kind": record.kind,
        "run_id": run_id,
        "document": record.model_dump_json(),
    }
    if isinstance(record, Trend):
        return row | {"crawled_at": seconds(record.crawl_time)}
    return (
        row
        | _story_columns(record, observed_at)
        | (features or ranking_features(record))._asdict()
        | {"rules": rules}
    )


def _story_columns(story: Story, observed_at: int | None) -> StoredRow:
    deleted = {each: stamp_of(story, observed_at) for each in sorted(story.deleted_comment_ids)}
    return {
        "title_key": indexable(title_key(story)),
        "flags": review_version(story),
        "source": indexable(story.origin),
        "conflict": story.conflict_type,
        "author": story.author and indexable(story.author),
        "published_at": story.published_at and seconds(story.published_at),
        "crawled_at": seconds(story.crawl_time),
        "field_times": FieldTimes(observed_at=observed_at, deleted_comments=deleted).column()
        if deleted or observed_at
        else None,
        "eligible": int(is_story(story)),
        "is_update": int(is_sequel(story)),
    }
