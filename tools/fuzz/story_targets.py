"""List the fuzz targets of the Stack Exchange, Lemmy, column and stories parsers."""

import json
from collections.abc import Callable, Sequence

from satirescout.core.json_values import as_object
from satirescout.sources import feeds
from satirescout.sources.column.read import stories_of
from satirescout.sources.exchange import ParseFailure, SourceResponse
from satirescout.sources.lemmy import read as lemmy
from satirescout.sources.stackexchange import read as stackexchange
from satirescout.sources.stories.read import read_row
from tools.fuzz.contract import Target
from tools.fuzz.route_run import NOW, body_of
from tools.standin.column import letter_post
from tools.standin.lemmy import comment_views, feed, post_view
from tools.standin.server import Reply, Seen
from tools.standin.stackexchange import answer_rows, question_row
from tools.standin.wordpress import FakeWordPress

_VIEWS = [post_view(1), post_view(2)]
_COLUMN = FakeWordPress(
    "column.test", [letter_post("two-geese", NOW, "It bit me. Why?", "It won. Now what?")]
)
_ROW = {"标题": "Goose", "body": "It bit me.", "link": "pond.test/1", "votes": "1.2k", "comments": ["NTA"]}


def _target(read: Callable[[SourceResponse], Sequence[object]], seed: object, *, rows: bool = True) -> Target:
    body = seed if isinstance(seed, bytes) else json.dumps(seed).encode()
    return Target(lambda body: read(SourceResponse(body)), body, rows)


def _stories(rows: Sequence[stackexchange.Question | lemmy.LemmyPost | ParseFailure]) -> list[object]:
    return [row if isinstance(row, ParseFailure) else row.story(NOW, "api") for row in rows]


STORY_TARGETS = {
    "stackexchange.questions": _target(
        lambda answer: _stories(stackexchange.read_questions(answer).rows),
        {"items": [question_row(1), question_row(2)], "has_more": False},
    ),
    "stackexchange.answers": _target(
        lambda answer: stackexchange.read_answers(answer).rows, {"items": answer_rows(1), "has_more": False}
    ),
    "lemmy.posts": _target(lambda answer: _stories(lemmy.read_posts(answer).rows), {"posts": _VIEWS}),
    "lemmy.comments": _target(lambda answer: lemmy.read_comments(answer, 5), {"comments": comment_views()}),
    "lemmy.feed": _target(lambda answer: _stories(lemmy.read_feed(answer).rows), feed(_VIEWS).encode()),
    "column.feed": _target(
        lambda answer: list(stories_of(feeds.read_feed(answer).entries, NOW, "feed")),
        body_of(_COLUMN(Seen(0, "GET", _COLUMN.host, "/feed/", {}, {}, b"")) or Reply()),
    ),
    "stories.row": _target(lambda answer: [read_row(as_object(answer.json), NOW, None, 1)], _ROW, rows=False),
}
