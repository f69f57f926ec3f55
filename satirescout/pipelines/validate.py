"""Step 1: validate an item as a record."""

import logging
from datetime import UTC, datetime
from typing import Any

from pydantic import ValidationError

from satirescout.pipelines.base import BasePipeline
from satirescout.records import Record, RedditPost, SatirePiece, Trend
from satirescout.records.fields import MAX_TEXT_CHARACTERS, format_time
from satirescout.sources.satire.urls import normalise_url

logger = logging.getLogger(__name__)

_MADE_BY_LATER_STEPS = ("drama", "safety", "grade")


class ValidatePipeline(BasePipeline):
    """Takes a dict, scrapy.Item, dataclass, attrs or pydantic item."""

    def process_item(self, item: Any) -> Record:
        record = item if isinstance(item, Record) else self._as_record(item)
        if (length := _longest_text(record)) > MAX_TEXT_CHARACTERS:
            cause = f"a text of {length:,} characters is over the limit of {MAX_TEXT_CHARACTERS:,}"
            logger.warning("Dropped %s: %s", record.id[:200], cause)
            self.drop("too_long", cause)
        if isinstance(record, RedditPost) and record.comments:
            fitting = [each for each in record.comments if len(each.body or "") <= MAX_TEXT_CHARACTERS]
            if too_long := len(record.comments) - len(fitting):
                self.context.count("dropped_comments/too_long", too_long)
                record.notes.append(f"Comments over {MAX_TEXT_CHARACTERS:,} characters left out: {too_long}.")
                record.comments = fitting
        return record

    def _as_record(self, item: Any) -> Record:
        from itemadapter import ItemAdapter  # It imports Scrapy, which a backfill does without.

        if not ItemAdapter.is_item(item):
            self.drop("invalid", f"a {type(item).__name__} is not an item")
        fields = {
            name: value
            for name, value in ItemAdapter(item).asdict().items()
            if name not in _MADE_BY_LATER_STEPS and value is not None
        }
        try:
            record = _model_of(fields).model_validate(fields)
        except ValidationError as error:
            cause = "; ".join(f"{'.'.join(map(str, each['loc']))}: {each['msg']}" for each in error.errors())
            logger.warning("Dropped an item that is not a record: %s", cause)
            self.drop("invalid", cause)
        if isinstance(record, RedditPost):
            _derive_missing_fields(record, fields)
        elif isinstance(record, SatirePiece):
            record.source.url = normalise_url(record.source.url)
        return record


def _longest_text(record: Record) -> int:
    if isinstance(record, RedditPost):
        content = record.content
        return max(len(content.title), len(content.selftext or ""), len(content.flair or ""))
    if isinstance(record, SatirePiece):
        return max(len(record.headline), len(record.body or ""))
    return len(record.name)


def _model_of(fields: dict[str, Any]) -> type[Record]:
    if "trend_id" in fields:
        return Trend
    return SatirePiece if "headline" in fields else RedditPost


def _derive_missing_fields(post: RedditPost, given: dict[str, Any]) -> None:
    source, content = post.source, post.content
    if source.created_at is None and source.created_utc is not None and 0 < source.created_utc < 2**33:
        source.created_at = format_time(datetime.fromtimestamp(source.created_utc, UTC))
    if source.created_utc is None and source.created_at is not None:
        source.created_utc = int(datetime.fromisoformat(source.created_at).timestamp())
    if "link_post" not in given["content"]:
        content.link_post = content.selftext is None
