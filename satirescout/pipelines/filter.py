"""Step 2: drop what nobody asked for, before a dead copy can shadow a live one."""

from satirescout.pipelines.base import Filters, Step
from satirescout.records import RedditPost
from satirescout.records.reddit import is_gone


def drop_reason(post: RedditPost, filters: Filters) -> str | None:
    """Spiders ask too, so that no request is spent on the comments of a post that will be dropped."""
    content, score, created = post.content, post.engagement.score, post.source.created_utc
    if is_gone(post.source.author) or is_gone(content.selftext) or is_gone(content.title):
        return "deleted"
    if (standing := post.standing) != "live":
        return standing
    if filters.exclude_nsfw and content.is_nsfw:
        return "nsfw"
    if filters.min_score > 0 if score is None else score < filters.min_score:
        return "low_score"
    if filters.since and (created is None or created < filters.since.timestamp()):
        return "out_of_range"
    if filters.until and (created is None or created >= filters.until.timestamp()):
        return "out_of_range"
    return None


class FilterPipeline(Step):
    def process_item(self, item: RedditPost) -> RedditPost:
        if reason := drop_reason(item, self.chain.filters):
            self.drop(reason)
        live = [comment for comment in item.comments if comment.is_live()]
        if dead := len(item.comments) - len(live):
            self.chain.count("dropped_comments/deleted", dead)
            item.comments = live
        return item
