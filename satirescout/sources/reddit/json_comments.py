"""Flatten a JSON comment tree, parents first."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from satirescout.core.json_values import as_array, as_integer, as_text, dig
from satirescout.records import Comment, RedditPost
from satirescout.sources.exchange import unrecognised
from satirescout.sources.reddit.entities import response_is_escaped, row_is_escaped, unescape, without_spacers
from satirescout.sources.reddit.exports import Row, as_reddit_row
from satirescout.sources.reddit.page import More, Thread
from satirescout.sources.reddit.rows import bare_id, is_unsettled, was_deleted

_NO_SCORE = "score is missing on some comments: it was hidden, or had not settled"


def children_of(listing: Any) -> list[Any] | None:
    children = dig(listing, "data", "children")
    return children if isinstance(children, list) else None


def read_tree(
    nodes: list[Any], post: RedditPost | None, *, escaped: bool = False, archived_at: datetime | None = None
) -> Thread:
    """`archived_at` is the crawl time, given only for the archive's trees."""
    escaped = response_is_escaped((row for _, row, _ in _walk(nodes, None)), default=escaped)
    comments: list[Comment] = []
    more: list[More] = []
    broken = 0
    for kind, row, above in _walk(nodes, f"t3_{post.post_id}" if post else None):
        parent_id = as_text(row.get("parent_id")) or above
        comment_id = bare_id(row, "t1_")
        if kind == "more" and parent_id:
            more.append(More(parent_id, list(filter(None, map(as_text, as_array(row.get("children")))))))
        elif kind == "t1" and comment_id and isinstance(row.get("body"), str):
            author, body = as_text(row.get("author")), as_text(row["body"])
            if was_deleted(row):
                author = body = "[deleted]"
            elif row_is_escaped(row) if archived_at else escaped:
                body = unescape(body)
            body = without_spacers(body)
            doubtful = row.get("score_hidden") or (archived_at and is_unsettled(row, archived_at))
            score = None if doubtful else as_integer(row.get("score"))
            comments.append(
                Comment(comment_id=comment_id, parent_id=parent_id, author=author, body=body, score=score)
            )
        else:
            broken += 1
    if broken and not comments and not more and post is None:
        raise unrecognised("no comment in the answer could be read")
    notes = [_NO_SCORE] if any(comment.score is None and comment.is_live() for comment in comments) else []
    return Thread(post, comments, more, broken, notes)


def _walk(nodes: list[Any], top: str | None) -> Iterator[tuple[Any, Row, str | None]]:
    """Yield each node's kind, fields and parent's name. It uses a stack, as threads can be deep."""
    stack = [(node, top) for node in reversed(nodes)]
    while stack:
        node, above = stack.pop()
        if isinstance(node, dict) and "kind" not in node and "data" not in node:
            node = {"kind": "t1", "data": as_reddit_row(node)}  # An export's comments have no envelope.
        if not isinstance(node, dict) or not isinstance(row := node.get("data"), dict):
            yield None, {}, above
            continue
        yield node.get("kind"), row, above
        replies = row.get("replies")
        if below := (replies if isinstance(replies, list) else children_of(replies)):
            name = f"t1_{comment_id}" if (comment_id := bare_id(row, "t1_")) else None
            stack.extend((reply, name) for reply in reversed(below))
