"""No exported field and no log line names a person. Every row here is made up."""

import json
import logging

import pytest
from pydantic import BaseModel
from pytest_twisted import ensureDeferred

from satirescout.analysis.privacy import mask_story
from satirescout.pipelines import PIPELINES
from satirescout.records import SatirePiece
from satirescout.records.deleted import is_deleted
from tests.support.scenes import hours_ago
from tools.standin.reddit import post_row

WIPED = "kettle moss violin\n\n*This post was mass deleted and anonymized with [Redact](https://redact.dev)*"


def saved(tmp_path, **posts):
    path = tmp_path / "dump.ndjson"
    rows = (post_row(post_id, hours_ago(60)) | fields for post_id, fields in posts.items())
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return str(path)


@pytest.mark.parametrize(
    ("text", "deleted"),
    [
        (WIPED, True),
        ("kettle moss\nThis post was mass deleted and anonymized with Redact", True),
        ("kettle moss violin -- mass edited with redact.dev", True),
        ("This comment has been overwritten by an open source script to protect its author.", True),
        ("^(Removed by Power Delete Suite)", True),
        ("This comment was edited in protest of Reddit's new rules.", True),
        ("I found out that he had deleted his posts with Redact, so I left.", False),
        ("This post has been edited to redact names.\n\nMy sister took my car.", False),
        ("This post was deleted before, so here it is again. My sister took my car.", False),
    ],
)
def test_text_wiped_by_a_deletion_tool_counts_as_deleted(text, deleted):
    assert is_deleted(text) is deleted


@ensureDeferred
async def test_no_field_names_a_person(crawl, tmp_path):
    link = {"selftext": "", "is_self": False}
    file = saved(
        tmp_path,
        a={"subreddit": "u_vellacott9", "permalink": "/r/u_vellacott9/comments/a/story/"},
        b={"selftext": WIPED},
        c=link | {"url": "https://www.reddit.com/user/vellacott9/comments/x1/my_story/"},
        d=link | {"url": "https://www.instagram.com/vellacott9/"},
        e={
            "title": "AITA for firing Vellacott?",
            "permalink": "/r/AmItheAsshole/comments/e/aita_for_firing_vellacott/",
            "selftext": "I fired Ana Vellacott. See r/u_vellacott9",
            "link_flair_text": "Team Vellacott",
        },
        f=link | {"url": "https://example.com/news/ab12345678901234cdef.jpg"},
    )
    crawled = await crawl(None, file=file)
    assert "vellacott" not in json.dumps(crawled.records).lower()
    assert (crawled.stats["dropped/profile"], crawled.stats["dropped/deleted"]) == (1, 1)
    links = {record["post_id"]: record["content"]["url"] for record in crawled.records}
    assert links["c"] == "https://www.reddit.com/comments/x1/"
    assert links["d"] == "https://www.instagram.com/"
    assert links["f"] == "https://example.com/news/ab12345678901234cdef.jpg"


def test_satire_keeps_its_names_and_loses_its_contacts():
    source = {"site": "The Mop", "url": "https://mop.example/1", "crawl_time": "2026-01-01T00:00:00Z"}
    piece = SatirePiece(headline="Man Naps", body="Dale Vellacott, of 202-555-0143, napped.", source=source)
    mask_story(piece)
    assert piece.body == "Dale Vellacott, of [phone], napped."


class Count(BaseModel):
    value: int


class FailingPipeline:
    def process_item(self, item):
        if item.id == "b":
            raise ValueError(f"cannot handle {item.text}")
        if item.id == "c":
            Count(value=item.author)
        return item


@ensureDeferred
async def test_no_log_line_holds_unmasked_text(crawl, tmp_path, caplog):
    private = {"author": "quiet_heron", "selftext": "Ring Ana Vellacott on 202-555-0143."}
    file = saved(tmp_path, a=private | {"over_18": True}, b=private, c=private, d=private)
    settings = {"LOG_LEVEL": "DEBUG", "ITEM_PIPELINES": PIPELINES | {FailingPipeline: 150}}
    with caplog.at_level(logging.DEBUG):
        await crawl(None, settings=settings, file=file)
    for shown in ("Dropped: nsfw", "Error processing record b", "Ring Ana [surname] on [phone]", "record d"):
        assert shown in caplog.text
    for hidden in ("quiet_heron", "Vellacott", "555-0143"):
        assert hidden not in caplog.text


@ensureDeferred
async def test_an_authors_bare_username_is_masked_unless_it_is_a_word(crawl, tmp_path):
    file = saved(
        tmp_path,
        a={"author": "Jo_Made_Up7", "selftext": r"Café. I am jo_made_up7, or Jo\_Made\_Up7."},
        b={"author": "Kettle", "selftext": "The kettle is mine."},
    )
    texts = [each["content"]["selftext"] for each in (await crawl(None, file=file)).records]
    assert texts == ["Café. I am [handle], or [handle].", "The kettle is mine."]
