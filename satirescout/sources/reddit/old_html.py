"""Read old.reddit.com's listings, search results and threads."""

import re
from datetime import datetime

from parsel import Selector

from satirescout.core.json_values import as_integer, as_text
from satirescout.records import Comment
from satirescout.records.post import PostStatus, PostType
from satirescout.records.reddit import Route
from satirescout.sources.exchange import unrecognised
from satirescout.sources.html import text_of, unnested
from satirescout.sources.reddit.page import More, Page, Thread
from satirescout.sources.reddit.posts import (
    RawPost,
    as_seconds,
    build_post,
    link_type,
    only_post,
    signed_page,
)

_AFTER = re.compile(r"[?&]after=(\w+)")
_COUNT = re.compile(r"-?\d[\d,]{0,14}")
_UPVOTED = re.compile(r"(\d{1,3})%")
_STUB_CHILDREN = re.compile(r"morechildren\(\s*this(?:,\s*'[^']*'){2},\s*'([^']*)'")
_NO_SCORE = "score is missing on some comments: the page hides it"


def is_thread(page: Selector) -> bool:
    return bool(page.css("body.comments-page, .commentarea"))


def listing(page: Selector, route: Route, crawl_time: datetime) -> Page:
    links = page.css(".next-button a::attr(href), .nextprev a[rel~=next]::attr(href)").getall()
    after = next((match[1] for link in reversed(links) if (match := _AFTER.search(link))), None)
    raw_posts = [_thing(thing, None) for thing in unnested(page.css("div.thing.link"))]
    if raw_posts := raw_posts or list(map(_search_result, unnested(page.css("div.search-result-link")))):
        return signed_page([build_post(raw_post, route, crawl_time) for raw_post in raw_posts], after)
    if page.css("#noresults, .search-result-listing footer .info") and not page.css("[data-fullname^=t3_]"):
        return Page([], None)
    raise unrecognised("the page has no posts in old Reddit's markup")


def thread(page: Selector, route: Route, crawl_time: datetime) -> Thread:
    things = page.css("#siteTable div.thing.link") or page.css("div.thing.link")
    if not things or not is_thread(page):
        raise unrecognised("the page is not a thread in old Reddit's markup")
    post = only_post(build_post(_thing(things[0], page), route, crawl_time))
    comments: list[Comment] = []
    more: list[More] = []
    broken = 0
    nodes = page.css("div.thing.comment, div.thing.morechildren, div.thing.morerecursion")
    names = {node.root: f"t1_{_comment_id(node)}" for node in nodes if "comment" in _classes(node)}
    top = f"t3_{post.post_id}"
    parents = [next(filter(None, map(names.get, node.root.iterancestors())), top) for node in nodes]
    for thing, parent_id in zip(unnested(nodes), parents, strict=True):
        if "comment" not in _classes(thing):
            stub = _STUB_CHILDREN.search(thing.css("a::attr(onclick)").get(""))
            more.append(
                More(parent_id, re.findall(r"(?:^|,|t1_)([a-z0-9]+)(?=,|$)", stub[1]) if stub else [])
            )
        elif comment := _comment(thing, parent_id):
            comments.append(comment)
        else:
            broken += 1
    # A saved page may have been cut short, and its post is still worth having.
    if post.engagement.num_comments and not (names or page.css("#noresults") or route == "file"):
        raise unrecognised("the thread has no comments in old Reddit's markup")
    notes = [_NO_SCORE] if any(comment.score is None and comment.is_live() for comment in comments) else []
    return Thread(post, comments, more, broken, notes)


def _thing(thing: Selector, thread_page: Selector | None) -> RawPost:
    data = dict(thing.root.items())
    post_type = _post_type(thing)
    text = _body(thing.css(".entry .usertext-body .md"))
    upvoted = (
        _UPVOTED.search(_words(thread_page, ".linkinfo .score") or "") if thread_page is not None else None
    )
    # A crosspost's page shows only a preview of its original.
    shows_text = post_type != "crosspost" and (thread_page is not None or post_type != "text")
    return RawPost(
        post_id=as_text(data.get("data-fullname", "").removeprefix("t3_")),
        title=_words(thing, "a.title"),
        subreddit=as_text(data.get("data-subreddit")),
        permalink=data.get("data-permalink"),
        author=data.get("data-author") or _words(thing, ".tagline .author") or "[deleted]",
        created_utc=as_seconds(data.get("data-timestamp") or thing.css("time::attr(datetime)").get()),
        text=text,
        text_known=shows_text or text is not None,
        may_have_text=shows_text and text is None and thread_page is None,
        url=as_text(data.get("data-url")),
        post_type=post_type,
        flair=thing.css(".linkflairlabel::attr(title)").get() or _words(thing, ".linkflairlabel"),
        is_nsfw=data.get("data-nsfw") == "true" or "over18" in _classes(thing),
        score=as_integer(data.get("data-score") or thing.css(".score.unvoted::attr(title)").get()),
        num_comments=as_integer(data.get("data-comments-count")),
        upvote_ratio=int(upvoted[1]) / 100 if upvoted else None,
        awards=as_integer(data.get("data-gildings")),
        status=_status(thing),
        lacking="this old Reddit page does not show",
    )


def _search_result(result: Selector) -> RawPost:
    link = result.css("a.search-link::attr(href)").get()
    text = _body(result.css(".search-result-body .md"))
    return RawPost(
        post_id=as_text(result.root.get("data-fullname", "").removeprefix("t3_")),
        title=_words(result, "a.search-title"),
        subreddit=(_words(result, "a.search-subreddit-link") or "").rpartition("/")[2],
        permalink=result.css("a.search-comments::attr(href)").get(),
        author=_words(result, ".search-author .author") or "[deleted]",
        created_utc=as_seconds(result.css(".search-time time::attr(datetime)").get()),
        text=text,
        text_known=bool(link or text),
        url=link,
        post_type=link_type(link) if link else "text",
        flair=_words(result, ".linkflairlabel"),
        is_nsfw=bool(result.css(".nsfw-stamp")),
        score=_count(_words(result, ".search-score")),
        num_comments=_count(_words(result, ".search-comments")),
        lacking="old Reddit's search results do not show",
    )


def _comment(thing: Selector, parent_id: str) -> Comment | None:
    comment_id = _comment_id(thing)
    entry = thing.xpath("div[has-class('entry')]")
    body = _body(entry.css(".md")) or ("[deleted]" if "deleted" in _classes(thing) else None)
    if not comment_id or not (body or entry.css(".md")):
        return None
    return Comment(
        comment_id=comment_id,
        parent_id=parent_id,
        author=thing.root.get("data-author") or entry.css(".tagline a.author::text").get("[deleted]"),
        body=body,
        score=as_integer(entry.css(".score.unvoted::attr(title)").get()),
    )


def _comment_id(thing: Selector) -> str | None:
    """Read a comment's id, from its permalink if it is deleted."""
    name = thing.root.get("data-fullname") or thing.root.get("data-permalink", "")
    return as_text(name.rstrip("/").rpartition("/")[2].removeprefix("t1_"))


def _post_type(thing: Selector) -> PostType:
    data = dict(thing.root.items())
    if any(name.startswith("data-crosspost-root") for name in data):
        return "crosspost"
    if data.get("data-is-gallery") == "true":
        return "gallery"
    if "self" in _classes(thing) or data.get("data-domain", "").startswith("self."):
        return "text"
    return link_type(data.get("data-url"))


def _status(thing: Selector) -> PostStatus:
    classes = _classes(thing)
    if thing.root.get("data-promoted") == "true" or "promoted" in classes:
        return "advert"
    if "deleted" in classes:
        return "deleted"
    return "pinned" if "stickied" in classes else "live"


def _classes(thing: Selector) -> list[str]:
    return str(thing.root.get("class", "")).split()


def _body(rendered: list[Selector]) -> str | None:
    return text_of(rendered[0].root, "- ") if rendered else None


def _words(within: Selector, css: str) -> str | None:
    return as_text(within.css(css).xpath("normalize-space()").get())


def _count(words: str | None) -> int | None:
    match = _COUNT.search(words or "")
    return int(match[0].replace(",", "")) if match else None
