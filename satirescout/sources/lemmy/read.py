"""Read Lemmy's and PieFed's posts as stories, from the API or a community's feed."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from lxml import etree

from satirescout.core.files import FilePath
from satirescout.core.json_values import as_integer, as_object, as_string, as_text, dig
from satirescout.records.post import PostStatus
from satirescout.records.story_item import StoryItem
from satirescout.sources.articles import host_of, published_time, web_link
from satirescout.sources.exchange import ParseFailure, Refusal, SourceResponse, readable, unrecognised
from satirescout.sources.feeds import entry_elements, feed_xml
from satirescout.sources.html import parse_html, text_of
from satirescout.sources.lemmy.refusals import error_in
from satirescout.sources.saved import SavedReader
from satirescout.sources.story_rows import StoryRow, refuser, story_row

Comment = dict[str, Any]

_DELETED = "[deleted]"
_NO_NSFW_FLAG = "is_nsfw is missing: a Lemmy feed does not give it."
_FEED_HEAD = re.compile(
    r"\s*submitted by .{0,600}? to <a href=\"(?P<community>[^\"]*)\".{0,300}?"
    r"(?P<score>-?\d{1,9}) points? \| (?:<a [^<>]*>)?(?P<comments>\d{1,9}) comments?(?:</a>)?"
    r"(?:<br ?/?><a href=\"(?P<link>[^\"]*)\">(?P=link)</a>)?",
    re.DOTALL,
)


@dataclass(frozen=True, slots=True)
class LemmyPost:
    item: StoryItem
    local_id: int | None = None
    """Its number on the server that was asked. Each server has another."""
    status: PostStatus = "live"
    link: str | None = None
    upvote_ratio: float | None = None

    def as_deleted(self) -> "LemmyPost":
        return replace(self, status="deleted")

    def story(self, crawl_time: datetime, route: str, comments: Sequence[Comment] = ()) -> StoryRow:
        row = story_row(replace(self.item, comments=comments), crawl_time, route)
        if isinstance(row, ParseFailure):
            return row
        row.set_status(self.status)
        row.engagement.upvote_ratio = self.upvote_ratio
        if row.content.is_nsfw is None:
            row.notes.append(_NO_NSFW_FLAG)
        if row.text is None:
            row.content.link_post, row.content.url = True, self.link or row.url
            row.content.post_type = "link" if self.link else "title_only"
        return row


class Posts(NamedTuple):
    rows: list[LemmyPost | ParseFailure]
    next_page: int | str | None = None
    """Lemmy's cursor, or PieFed's page number. Lemmy before 0.19 and the feed give neither."""
    truncated: bool = False


def read_posts(response: SourceResponse) -> Posts:
    document = response.json
    if not isinstance(views := dig(document, "posts"), list):
        raise unrecognised("the reply has no list of `posts`")
    following = dig(document, "next_page")
    rows = readable(list(map(_post, views)), "the list of posts")
    return Posts(rows, as_integer(following) if str(following).isdecimal() else as_text(following))


def read_post(response: SourceResponse) -> LemmyPost:
    if isinstance(post := _post(dig(response.json, "post_view")), ParseFailure):
        raise unrecognised(post.cause)
    return post


def read_comments(response: SourceResponse, most: int) -> list[Comment]:
    if not isinstance(views := dig(response.json, "comments"), list):
        raise unrecognised("the reply has no list of `comments`")
    if views and not any(map(_comment, views)):
        raise unrecognised("no comment in the list has an id and a text")
    return _best_comments(views, most)


def read_feed(response: SourceResponse) -> Posts:
    feed = feed_xml(response.text)
    rows = readable(list(map(_feed_post, entry_elements(feed))), "the feed")
    return Posts(rows, truncated=feed.truncated)


def read_saved(path: FilePath, crawl_time: datetime) -> Iterator[StoryRow]:
    """Read a saved list of posts, one post, a feed, or a list of comments, which holds their post too."""

    def story(post: LemmyPost | ParseFailure, comments: Sequence[Comment] = ()) -> StoryRow:
        return post if isinstance(post, ParseFailure) else post.story(crawl_time, "file", comments)

    def stories_in(value: Any) -> Iterator[StoryRow]:
        if refusal := error_in(value):
            raise refusal
        threads: dict[str, list[Any]] = {}
        for view in _views(value):
            if "comment" in as_object(view):
                threads.setdefault(as_string(dig(view, "post", "ap_id")), []).append(view)
            else:
                yield story(_post(view))
        for views in threads.values():
            # Beside a comment, the creator and the counts are the comment's own.
            post = _post({name: views[0].get(name) for name in ("post", "community")})
            yield story(post, _best_comments(views, len(views)))

    return SavedReader(
        stories_in,
        lambda response: map(story, read_feed(response).rows),
        refuser(_not_posts, "a web page"),
        _not_posts,
    ).read(path)


def _views(value: object) -> list[Any]:
    for held in (value, dig(value, "posts"), dig(value, "comments")):
        if isinstance(held, list):
            return held
    return [dig(value, "post_view") or value]


def _not_posts(what: str) -> Refusal:
    return Refusal("wrong_format", f"the file {what}", "Give a saved reply of Lemmy's API, or its feed")


def _post(view: object) -> LemmyPost | ParseFailure:
    post, counts, community = (as_object(dig(view, name)) for name in ("post", "counts", "community"))
    link, status = web_link(post.get("ap_id")), _status(view)
    # A server may blank a deleted post, and its stored copy must still be withdrawn.
    title = _DELETED if status == "deleted" else as_text(post.get("name") or post.get("title"))
    if not link or not title:
        return ParseFailure("a post has no `ap_id` or title")
    ups, downs = (max(0, as_integer(counts.get(name)) or 0) for name in ("upvotes", "downvotes"))
    item = StoryItem(
        platform="lemmy",
        id=_id_of(link),
        title=title,
        text=as_text(post.get("body")),
        url=link,
        community=_handle(community.get("actor_id")) or as_text(community.get("name")),
        author=_author(view),
        published_at=published_time(post.get("published")),
        score=as_integer(counts.get("score")),
        num_comments=as_integer(counts.get("comments")),
        is_nsfw=bool(post.get("nsfw") or community.get("nsfw")),
        extra={"post_number": as_integer(post.get("id"))},
    )
    ratio = round(ups / (ups + downs), 2) if ups + downs and "downvotes" in counts else None
    return LemmyPost(item, as_integer(post.get("id")), status, web_link(post.get("url")), ratio)


def _status(view: object) -> PostStatus:
    post = as_object(dig(view, "post"))
    if any(_is_gone(dig(view, name)) for name in ("post", "creator", "community")):
        return "deleted"
    if any(post.get(name) for name in ("featured_community", "sticky")):
        return "pinned"
    if _is_by_a_bot(view):
        return "bot"
    return "ai_generated" if post.get("ai_generated") else "live"


def _is_gone(thing: object) -> bool:
    return bool(dig(thing, "deleted") or dig(thing, "removed"))


def _is_by_a_bot(view: object) -> bool:
    return bool(dig(view, "creator", "bot_account") or dig(view, "creator", "bot"))


def _id_of(link: str) -> str:
    """Identify a post by its address on its author's server, which every server repeats."""
    return f"{host_of(link)}{urlsplit(link).path.rstrip('/')}"


def _handle(address: object) -> str | None:
    """Spell the address of a user or a community as NAME@HOST."""
    link = web_link(address)
    name = urlsplit(link).path.rstrip("/").rpartition("/")[2] if link else ""
    return (name if "@" in name[1:] else f"{name}@{host_of(link)}").lower() if link and name else None


def _author(view: object) -> str | None:
    creator = as_object(dig(view, "creator"))
    return _handle(creator.get("actor_id")) or as_text(creator.get("name") or creator.get("user_name"))


def _comment(view: object) -> Comment | None:
    comment = as_object(dig(view, "comment"))
    is_gone = _is_gone(comment) or _is_gone(dig(view, "creator"))
    text = _DELETED if is_gone else as_text(comment.get("content") or comment.get("body"))
    if (number := as_integer(comment.get("id"))) is None or not text:
        return None
    ancestors = as_string(comment.get("path")).split(".")[1:-1]
    return {
        "id": number,
        "parent_id": ancestors[-1] if ancestors else None,
        "text": text,
        "author": _author(view),
        "score": as_integer(dig(view, "counts", "score")),
    }


def _best_comments(views: list[Any], most: int) -> list[Comment]:
    """Choose the shallowest, so that parents come first, and then by score. Deleted ones follow, to be dropped."""

    def place(view: object) -> tuple[int, int]:
        depth = as_string(dig(view, "comment", "path")).count(".")
        return depth, -(as_integer(dig(view, "counts", "score")) or 0)

    by_people = sorted((view for view in views if not _is_by_a_bot(view)), key=place)
    comments = list(filter(None, map(_comment, by_people)))
    live = [each for each in comments if each["text"] != _DELETED]
    return live[:most] + [each for each in comments if each["text"] == _DELETED]


def _feed_post(entry: etree._Element | None) -> LemmyPost | ParseFailure:
    if entry is None:
        return ParseFailure("an entry's XML is too damaged to read")
    fields = {str(child.tag).rpartition(":")[2].rpartition("}")[2]: child.text for child in entry}
    # `link` is wherever a link post points.
    link, head = web_link(fields.get("guid")), _FEED_HEAD.match(as_string(fields.get("description")))
    if not link or not head or not as_text(fields.get("title")):
        return ParseFailure("an entry has no guid, title or line of points and comments")
    try:
        text = text_of(parse_html(head.string[head.end() :]).root, "- ")
    except Refusal as refusal:
        return ParseFailure(refusal.cause)
    item = StoryItem(
        platform="lemmy",
        id=_id_of(link),
        title=fields["title"],
        text=text,
        url=link,
        community=_handle(head["community"]),
        author=_handle(fields.get("creator")),
        published_at=published_time(fields.get("pubDate")),
        score=int(head["score"]),
        num_comments=int(head["comments"]),
    )
    target = web_link(head["link"]) or web_link(fields.get("link"))
    return LemmyPost(item, link=None if target == link else target)
