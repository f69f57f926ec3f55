"""Unwrap the JSON envelopes of Reddit and of the archive."""

from datetime import datetime
from typing import Any

from satirescout.core.json_values import as_text, dig
from satirescout.records import RedditPost
from satirescout.records.reddit import Route
from satirescout.sources.exchange import ParseFailure, readable, unrecognised
from satirescout.sources.reddit.entities import response_is_escaped
from satirescout.sources.reddit.json_comments import children_of, read_tree
from satirescout.sources.reddit.page import Page, Thread
from satirescout.sources.reddit.posts import only_post
from satirescout.sources.reddit.refusals import unknown_subreddit
from satirescout.sources.reddit.rows import read_row


def listing(document: Any, route: Route, crawl_time: datetime) -> Page:
    children = children_of(document)
    if children is None:
        raise unrecognised("the answer is not a listing")
    if children and all(dig(child, "kind") == "t5" for child in children):
        # The subreddit search that an unknown name redirects to.
        raise unknown_subreddit()
    escaped = _is_escaped(children, route)
    after = as_text(document["data"].get("after"))
    return Page(
        readable([_post(child, route, crawl_time, escaped) for child in children], "the answer"), after
    )


def thread(document: Any, route: Route, crawl_time: datetime) -> Thread:
    posts, nodes = (
        map(children_of, document) if isinstance(document, list) and len(document) == 2 else ([], [])
    )
    if not posts or nodes is None:
        raise unrecognised("the answer is not a thread")
    escaped = _is_escaped(posts + nodes, route)
    return read_tree(nodes, only_post(_post(posts[0], route, crawl_time, escaped)), escaped=escaped)


def more_children(document: Any) -> Thread:
    things = dig(document, "json", "data", "things")
    if not isinstance(things, list):
        raise unrecognised("the answer is not a list of comments")
    return read_tree(things, None)


def archive_posts(document: Any, route: Route, crawl_time: datetime) -> Page:
    posts = [read_row(row, route, crawl_time, escaped=None, archived=True) for row in _archive_data(document)]
    return Page(readable(posts, "the answer"), None)


def archive_tree(document: Any, crawl_time: datetime) -> Thread:
    return read_tree(_archive_data(document), None, archived_at=crawl_time)


def _archive_data(document: Any) -> list[Any]:
    data = dig(document, "data")
    if not isinstance(data, list):
        raise unrecognised("the archive's answer has no list of data")
    return data


def _post(child: Any, route: Route, crawl_time: datetime, escaped: bool) -> RedditPost | ParseFailure:
    if dig(child, "kind") != "t3":
        return ParseFailure("an entry of the listing is not a post")
    return read_row(child.get("data"), route, crawl_time, escaped=escaped, archived=False)


def _is_escaped(nodes: list[Any], route: Route) -> bool:
    """Detect escaping. With no evidence, a crawl asked for raw_json=1 and a saved page did not."""
    rows = (node["data"] for node in nodes if isinstance(node, dict) and isinstance(node.get("data"), dict))
    return response_is_escaped(rows, default=route == "file")
