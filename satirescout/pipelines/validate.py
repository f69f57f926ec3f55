"""Step 1: validate an item as a record."""

import logging
from datetime import UTC, datetime
from typing import Any, NoReturn

from pydantic import ValidationError

from satirescout.analysis.analysers import UnknownKindError
from satirescout.pipelines.base import BasePipeline
from satirescout.records import SatirePiece, Trend
from satirescout.records.fields import MAX_TEXT_CHARACTERS, format_time
from satirescout.records.kinds import KINDS, AnyRecord
from satirescout.records.post import Post
from satirescout.sources.exchange import Refusal
from satirescout.sources.satire.urls import normalise_url
from satirescout.sources.story_items import describe_invalid, story_from

logger = logging.getLogger(__name__)

_MADE_BY_LATER_STEPS = ("drama", "safety", "grade")
# How an item that states no kind shows it. Any other is taken for a `StoryItem`.
_KIND_FIELDS = {"post_id": "reddit", "story_id": "story", "headline": "satire", "trend_id": "trend"}


class ValidatePipeline(BasePipeline):
    """Take a record, or any Scrapy item with the fields of a record or of a `StoryItem`."""

    def process_item(self, item: Any) -> AnyRecord:
        record = item if isinstance(item, AnyRecord) else self._as_record(item)
        if not isinstance(record, KINDS.get(record.kind, ())):
            raise UnknownKindError(f"{type(record).__name__} is not a registered kind of record")
        if (length := _longest_text(record)) > MAX_TEXT_CHARACTERS:
            cause = f"a text of {length:,} characters is over the limit of {MAX_TEXT_CHARACTERS:,}"
            logger.warning("Dropped %s: %s", record.id[:200], cause)
            self.drop("too_long", cause)
        if isinstance(record, Post) and record.comments:
            fitting = [each for each in record.comments if len(each.body or "") <= MAX_TEXT_CHARACTERS]
            if too_long := len(record.comments) - len(fitting):
                self.context.count("dropped_comments/too_long", too_long)
                record.notes.append(f"Comments over {MAX_TEXT_CHARACTERS:,} characters left out: {too_long}.")
                record.comments = fitting
        return record

    def _as_record(self, item: Any) -> AnyRecord:
        from itemadapter import ItemAdapter  # It imports Scrapy, which a backfill does without.

        if not ItemAdapter.is_item(item):
            self._refuse(f"a {type(item).__name__} is not an item")
        fields = {
            name: value
            for name, value in ItemAdapter(item).asdict().items()
            if name not in _MADE_BY_LATER_STEPS and value is not None
        }
        shown = (kind for name, kind in _KIND_FIELDS.items() if name in fields)
        kind = str(fields.get("kind") or next(shown, "story"))
        if kind not in KINDS:
            self._refuse(f"kind: it must be one of {', '.join(KINDS)}")
        try:
            if kind == "story" and "story_id" not in fields:
                return story_from(fields, self.context.config.now(), route="spider")
            record = KINDS[kind].model_validate(fields)
        except ValidationError as error:
            self._refuse(describe_invalid(error))
        except Refusal as refusal:
            self._refuse(f"text: {refusal.cause}")
        if isinstance(record, Post):
            _derive_missing_fields(record, fields)
        elif isinstance(record, SatirePiece):
            record.source.url = normalise_url(record.source.url)
        return record

    def _refuse(self, cause: str) -> NoReturn:
        logger.warning("Dropped an item that is not a record: %s", cause)
        self.drop("invalid", cause)


def _longest_text(record: AnyRecord) -> int:
    if isinstance(record, Trend):
        return len(record.name)
    flair = record.content.flair if isinstance(record, Post) else None
    return max(len(record.title), len(record.text or ""), len(flair or ""))


def _derive_missing_fields(post: Post, given: dict[str, Any]) -> None:
    source, content = post.source, post.content
    if source.created_at is None and source.created_utc is not None and 0 < source.created_utc < 2**33:
        source.created_at = format_time(datetime.fromtimestamp(source.created_utc, UTC))
    if source.created_utc is None and source.created_at is not None:
        source.created_utc = int(datetime.fromisoformat(source.created_at).timestamp())
    if "link_post" not in given["content"]:
        content.link_post = content.selftext is None
