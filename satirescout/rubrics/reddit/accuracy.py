"""Check `accuracy`: core fields are present, and values have the right form and unit."""

import re

from satirescout.core.json_values import as_number, as_text
from satirescout.rubrics.model import Fault, Skip, Verdict
from satirescout.rubrics.reddit.post import Post
from satirescout.rubrics.values import as_date

_REDDIT_OPENED = 1_117_584_000  # June 2005
_YEAR_2100 = 4_102_444_800
_CLOCK_SLACK = 86_400
# Several times the highest score, and the longest thread, that Reddit has had.
_LARGEST_COUNT = 10_000_000
_PERMALINK = re.compile(r"https?://(?:\w+\.)?reddit\.com(?:/(?:r|u|user)/([^/]+))?/comments/(\w+)(?:[/?]|$)")
_COMMENT_FIELDS = ("comment_id", "author", "body", "score", "parent_id")
# A route or a saved page may lack these; the others are never excused by a note.
_MAY_BE_NOTED = frozenset(
    {"engagement.score", "comments[].score", "comments[].parent_id", "comments[].author"}
)
# Reddit's own JSON lacks nothing but a comment's hidden score.
_MAY_BE_NOTED_ON = dict.fromkeys(("api", "json"), frozenset({"comments[].score"}))


def permalink_parts(url: str | None) -> tuple[str | None, str] | None:
    """Parse a permalink into its community, in lower case, and its post id. The title slug is optional."""
    match = _PERMALINK.match(url or "")
    return (match[1] and match[1].lower(), match[2]) if match else None


def check_fields(post: Post) -> Verdict:
    on_reddit = post.kind == "reddit"
    # Elsewhere a comment on the story itself has no parent.
    comment_fields = _COMMENT_FIELDS if on_reddit else _COMMENT_FIELDS[:-1]
    core = [
        ("", post.id_field, post.top),
        ("content.", "title", post.content),
        ("engagement.", "score", post.engagement),
        ("source.", "source_url", post.source),
        ("source.", "crawl_time", post.source),
    ]
    core += [("comments[].", key, comment) for comment in post.comments for key in comment_fields]
    may_be_noted = _MAY_BE_NOTED_ON.get(post.route or "", _MAY_BE_NOTED) if on_reddit else _MAY_BE_NOTED
    faults = []
    for path, key, values in core:
        value = values.get(key)
        if value is not None and not (isinstance(value, str) and not value.strip()):
            continue
        cost = 5 if path == "comments[]." else 10
        if path + key not in may_be_noted:
            faults.append(Fault(f"`{path}{key}` is missing", cost))
        elif not post.has_note_on(key):
            faults.append(Fault(f"`{path}{key}` is missing, and no note says why", cost))
    return faults


def check_mapping(post: Post) -> Verdict:
    """Unit and plausibility only. The run compares the values with the answers."""
    link = as_text(post.source.get("source_url"))
    if link is None and post.source.get("created_utc") is None and post.engagement.get("score") is None:
        return Skip("the record has no `source_url`, `created_utc` or `score`")
    link_causes, earliest = (_link_causes, _REDDIT_OPENED) if post.kind == "reddit" else (_story_causes, 0)
    causes = link_causes(post, link) + _count_causes(post) + _time_causes(post, earliest)
    return [Fault(cause, 15) for cause in causes]


def _story_causes(post: Post, link: str | None) -> list[str]:
    causes = []
    if link is not None and not link.lower().startswith(("http://", "https://")):
        causes.append("`source.source_url` is not a web link")
    if post.post_id and not post.post_id.startswith(f"{as_text(post.source.get('platform'))}:"):
        causes.append("`story_id` does not start with `source.platform` and a colon")
    return causes


def _link_causes(post: Post, link: str | None) -> list[str]:
    causes = []
    if post.post_id and post.post_id.startswith("t3_"):
        causes.append("`post_id` is not a bare id")
    if link is not None:
        parts = permalink_parts(link)
        if parts is None:
            causes.append("`source.source_url` is not a Reddit permalink")
        elif post.post_id and parts[1] != post.post_id.removeprefix("t3_"):
            causes.append("`source.source_url` points to another post than `post_id`")
    for comment in post.comments:
        if (as_text(comment.get("comment_id")) or "").startswith("t1_"):
            causes.append("`comments[].comment_id` is not a bare id")
        if not (as_text(comment.get("parent_id")) or "t1_").startswith(("t1_", "t3_")):
            causes.append("`comments[].parent_id` lacks its t1_ or t3_ prefix")
    return causes


def _count_causes(post: Post) -> list[str]:
    causes = []
    for key, lowest, highest in (
        ("score", -_LARGEST_COUNT, _LARGEST_COUNT),
        ("num_comments", 0, _LARGEST_COUNT),
        ("upvote_ratio", 0, 1),
    ):
        if (value := post.engagement.get(key)) is not None:
            number = as_number(value)
            if number is None or not lowest <= number <= highest:
                causes.append(f"`engagement.{key}` is not a number from {lowest:,} to {highest:,}")
    return causes


def _time_causes(post: Post, earliest: int) -> list[str]:
    causes = []
    moments: dict[str, float] = {}
    for key in ("created_at", "crawl_time"):
        if value := post.source.get(key):
            moment = as_date(value)
            if moment is None or not value.endswith("Z"):
                causes.append(f"`source.{key}` is not an ISO 8601 time in UTC, ending in Z")
            else:
                moments[key] = moment
    if (value := post.source.get("created_utc")) is not None:
        created = as_number(value)
        if created is None or not earliest <= created <= _YEAR_2100:
            causes.append("`source.created_utc` is not a time in seconds since 1970")
        elif abs(moments.get("created_at", created) - created) > 1:
            causes.append("`source.created_at` and `source.created_utc` are different times")
        elif created > moments.get("crawl_time", created) + _CLOCK_SLACK:
            causes.append("`source.created_utc` is later than `source.crawl_time`")
    return causes
