"""Step 2: drop the records that the filters exclude, before a deleted copy can shadow a live one."""

from satirescout.analysis.satire.screening import is_nsfw
from satirescout.library.withdrawals import withdrawal_of
from satirescout.pipelines.base import BasePipeline, Filters
from satirescout.records import RedditPost, SatirePiece
from satirescout.records.deleted import is_deleted
from satirescout.records.fields import format_time
from satirescout.records.kinds import AnyRecord
from satirescout.records.post import Post


def drop_reason(record: AnyRecord, filters: Filters) -> str | None:
    """Name why the filters drop a record. Spiders check too, so that no request is spent on one."""
    if isinstance(record, Post):
        return _for_post(record, filters)
    return _for_piece(record, filters) if isinstance(record, SatirePiece) else None


def _for_piece(piece: SatirePiece, filters: Filters) -> str | None:
    published = piece.source.published_at
    if filters.since and published and published < format_time(filters.since):
        return "out_of_range"
    return "nsfw" if filters.exclude_nsfw and is_nsfw(piece.headline, piece.body) else None


def _for_post(post: Post, filters: Filters) -> str | None:
    content, score, created = post.content, post.engagement.score, post.source.created_utc
    if is_deleted(post.source.author) or is_deleted(content.selftext) or is_deleted(content.title):
        return "deleted"
    if (status := post.status) != "live":
        return status
    if isinstance(post, RedditPost) and post.is_on_a_profile:
        return "profile"
    if filters.exclude_nsfw and content.is_nsfw:
        return "nsfw"
    if filters.min_score > 0 if score is None else score < filters.min_score:
        return "low_score"
    if filters.since and (created is None or created < filters.since.timestamp()):
        return "out_of_range"
    if filters.until and (created is None or created >= filters.until.timestamp()):
        return "out_of_range"
    return None


class FilterPipeline(BasePipeline):
    def process_item(self, item: AnyRecord) -> AnyRecord:
        if reason := drop_reason(item, self.context.filters):
            if withdrawal := withdrawal_of(item, reason):
                self.context.withdraw(withdrawal)
            self.drop(reason)
        if not isinstance(item, Post):
            return item
        if dead := item.drop_deleted_comments():
            self.context.count("dropped_comments/deleted", dead)
        return item
