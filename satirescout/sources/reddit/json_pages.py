"""The JSON envelopes of Reddit and of the archive."""

from datetime import datetime
from typing import Any

from satirescout.records import RedditPost
from satirescout.records.reddit import Route
from satirescout.sources.exchange import ParseFailure
from satirescout.sources.reddit.entities import answer_is_escaped
from satirescout.sources.reddit.json_comments import children_of, read_tree
from satirescout.sources.reddit.page import Page, Thread
from satirescout.sources.reddit.posts import as_text, only_post, page_of
from satirescout.sources.reddit.refusals import unknown_subreddit, unrecognised
from satirescout.sources.reddit.rows import read_row


def listing(document: Any, route: Route, crawl_time: datetime) -> Page:
    children = children_of(document)
    if children is None:
        raise unrecognised("the answer is not a listing")
    if children and all(kind_of(child) == "t5" for child in children):
        # The subreddit search that an unknown name redirects to.
        raise unknown_subreddit()
    escaped = _is_escaped(children, route)
    after = as_text(document["data"].get("after"))
    return page_of(children, lambda child: _post(child, route, crawl_time, escaped), after)


def thread(document: Any, route: Route, crawl_time: datetime) -> Thread:
    posts, nodes = (
        map(children_of, document) if isinstance(document, list) and len(document) == 2 else ([], [])
    )
    if not posts or nodes is None:
        raise unrecognised("the answer is not a thread")
    escaped = _is_escaped(posts + nodes, route)
    return read_tree(nodes, only_post(_post(posts[0], route, crawl_time, escaped)), escaped=escaped)


def more_children(document: Any) -> Thread:
    try:
        things = document["json"]["data"]["things"]
    except (KeyError, TypeError):
        things = None
    if not isinstance(things, list):
        raise unrecognised("the answer is not a list of comments")
    return read_tree(things, None)


def archive_posts(document: Any, route: Route, crawl_time: datetime) -> Page:
    rows = _archive_data(document)
    return page_of(rows, lambda row: read_row(row, route, crawl_time, escaped=None, archived=True), None)


def archive_tree(document: Any, crawl_time: datetime) -> Thread:
    return read_tree(_archive_data(document), None, archived_at=crawl_time)


def kind_of(node: Any) -> Any:
    return node.get("kind") if isinstance(node, dict) else None


def _archive_data(document: Any) -> list[Any]:
    data = document.get("data") if isinstance(document, dict) else None
    if not isinstance(data, list):
        raise unrecognised("the archive's answer has no list of data")
    return data


def _post(child: Any, route: Route, crawl_time: datetime, escaped: bool) -> RedditPost | ParseFailure:
    if kind_of(child) != "t3":
        return ParseFailure("an entry of the listing is not a post")
    return read_row(child.get("data"), route, crawl_time, escaped=escaped, archived=False)


def _is_escaped(nodes: list[Any], route: Route) -> bool:
    """With no evidence: a crawl asked for raw_json, and someone who saved a page most likely did not."""
    rows = (node["data"] for node in nodes if isinstance(node, dict) and isinstance(node.get("data"), dict))
    return answer_is_escaped(rows, default=route == "file")
