"""Reading ahead changes no record, loses none, and spares the pipelines a second analysis."""

import json
from datetime import UTC, datetime

import pytest
from pytest_twisted import ensureDeferred

from satirescout.analysis.drama import scoring
from satirescout.analysis.text import TokenizedText
from satirescout.core.files import TruncatedFileError
from satirescout.pipelines.read_ahead import read_ahead
from satirescout.sources.reddit.rows import post_from_row
from tests.support.scenes import hours_ago
from tools.standin.reddit import post_row


def row(number, text):
    return post_row(f"ahead{number}", hours_ago(60), title=f"AITA for locking shed {number}?", selftext=text)


@pytest.mark.parametrize("count", [0, 1, 16, 37])
def test_rows_come_in_order_and_before_the_error_that_followed_them(count):
    def rows():
        yield from range(count)
        raise TruncatedFileError("posts.jsonl", "is cut short")

    met = []
    with pytest.raises(TruncatedFileError):
        met.extend(read_ahead(rows(), lambda _: True))
    assert met == list(range(count))


def test_an_unwanted_post_is_not_analysed(monkeypatch):
    monkeypatch.setattr(TokenizedText, "__init__", lambda *_, **__: pytest.fail("analysed"))
    post = post_from_row(row(0, "Nobody asked for this one."), "file", datetime.now(UTC))
    assert list(read_ahead(iter([post]), lambda _: False)) == [post]


@ensureDeferred
async def test_a_crawl_analyses_each_text_once_and_as_masked(crawl, tmp_path, monkeypatch):
    texts = [f"My sister said that I had **no** right to lock it {number} times." for number in range(70)]
    texts[20] += " She is at rosa.m@example.com now."
    path = tmp_path / "posts.jsonl"
    path.write_text("".join(json.dumps(row(number, text)) + "\n" for number, text in enumerate(texts)))
    analysed, read_story = [], scoring.read_story
    monkeypatch.setattr(
        scoring, "read_story", lambda title, text: analysed.append(text) or read_story(title, text)
    )
    await crawl(None, file=str(path))
    texts[20] = texts[20].replace("rosa.m@example.com", "[email]")
    assert sorted(text for text in analysed if "to lock it" in (text or "")) == sorted(texts)
