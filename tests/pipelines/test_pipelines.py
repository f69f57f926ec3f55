"""The chain, fed by saved files and by a spider that knows nothing of SatireScout."""

import json
from dataclasses import make_dataclass

import pytest
import scrapy
from pytest_twisted import ensureDeferred
from scrapy.crawler import CrawlerRunner

from satirescout.pipelines import PIPELINES
from tests.support.fixtures import read_jsonl
from tests.support.scenes import hours_ago, posts
from tools.standin.reddit import post_row


@pytest.fixture
def dump(tmp_path):
    def save(rows):
        path = tmp_path / "dump.ndjson"
        path.write_text("".join(json.dumps(row) + "\n" for row in rows))
        return str(path)

    return save


def row(post_id, **fields):
    return post_row(post_id, hours_ago(60), **fields)


@ensureDeferred
async def test_each_drop_is_counted_and_the_first_valid_copy_wins(crawl, dump):
    rows = [
        row("a", selftext="[removed]"),
        row("a", title="the live copy"),
        row("a", title="a later copy"),
        row("b", author="[deleted]"),
        row("c", removed_by_category="moderator"),
        row("d", over_18=True),
        row("e", stickied=True),
        row("f", score=9),
        row("g", title=""),
    ]
    crawled = await crawl(None, file=dump(rows), min_score="10")
    assert [record["content"]["title"] for record in crawled.records] == ["the live copy"]
    drops = {name: count for name, count in crawled.stats.items() if name.startswith("dropped/")}
    expected = {"deleted": 3, "duplicate": 1, "nsfw": 1, "pinned": 1, "low_score": 1, "invalid": 1}
    assert drops == {f"dropped/{reason}": count for reason, count in expected.items()}


@ensureDeferred
async def test_personal_details_leave_the_text_the_link_and_the_author(crawl, dump):
    text = "My MIL (61F) owes $1,200. She wrote from mil@example.com, then said she wants to kill herself."
    rows = [
        row("a", title="Call 415-555-0134", selftext=text, author="sample_x"),
        row("b", author="sample_x"),
    ]
    crawled = await crawl(None, file=dump(rows))
    exported = json.dumps(crawled.records)
    assert not [detail for detail in ("0134", "example.com", "sample_x") if detail in exported]
    first, second = crawled.records
    assert first["content"]["selftext"].startswith("My MIL (61F) owes $1,200.")
    assert first["source"]["author"] == second["source"]["author"]
    assert [flag["category"] for flag in first["safety"]["flags"]] == ["self_harm"]
    assert [post.post_id for post in crawled.outcome.highlights] == ["b"]


@ensureDeferred
async def test_limit_holds_for_each_subreddit_of_a_file(crawl, dump):
    rows = posts(300) + posts(3, "o", "other") + posts(300, "t", "tifu")
    crawled = await crawl(None, file=dump(rows), subreddit="AITA,TIFU", limit="7")
    assert crawled.ids == [f"{prefix}{n}" for prefix in "pt" for n in range(7)]
    assert crawled.stats["dropped/other_subreddit"] == 3


@ensureDeferred
async def test_a_file_that_the_limit_leaves_unread_says_so(crawl, dump, tmp_path):
    (tmp_path / "later").write_text(json.dumps(posts(1, "t", "tifu")[0]))
    crawled = await crawl(None, file=f"{dump(posts(3))},{tmp_path / 'later'}", limit="2")
    assert ["not opened" in source.reason for source in crawled.outcome.sources] == [False, True]


@ensureDeferred
async def test_a_saved_thread_keeps_its_live_comments(crawl, corpus):
    crawled = await crawl(None, file=str(corpus / "reddit/comments_aitah.json.gz"))
    assert (len(crawled.records[0]["comments"]), crawled.stats["dropped_comments/deleted"]) == (194, 4)


def foreign_fields(post_id):
    return {
        "post_id": post_id,
        "source": {
            "subreddit": "tifu",
            "source_url": f"https://www.reddit.com/r/tifu/comments/{post_id}/",
            "author": "sample_cook",
            "created_utc": 1790000000.0,
            "crawl_time": "2026-12-01T08:00:00+02:00",
        },
        "content": {
            "title": " TIFU by salting the made-up cake ",
            "selftext": "It was a wedding.",
            "flair": "",
        },
        "engagement": {"score": "120", "num_comments": 30},
    }


class ForeignItem(scrapy.Item):
    post_id, source, content, engagement = (scrapy.Field() for _ in range(4))


class ForeignSpider(scrapy.Spider):
    name = "foreign"

    async def start(self):
        yield foreign_fields("dict1")
        yield ForeignItem(foreign_fields("item1"))
        yield make_dataclass("Post", list(foreign_fields("")))(**foreign_fields("class1"))
        yield {"title": "another shape"}


@ensureDeferred
async def test_someone_elses_spider_can_use_the_chain_with_stock_settings(tmp_path):
    feed = tmp_path / "out.jsonl"
    listeners = {"TELNETCONSOLE_ENABLED": False, "REMOTE_CONTROL_ENABLED": False}
    runner = CrawlerRunner(
        {"ITEM_PIPELINES": PIPELINES, "FEEDS": {str(feed): {"format": "jsonl"}}, **listeners}
    )
    crawler = runner.create_crawler(ForeignSpider)
    await runner.crawl(crawler)
    records = read_jsonl(feed)
    assert [record["post_id"] for record in records] == ["dict1", "item1", "class1"]
    assert crawler.stats.get_value("dropped/invalid") == 1
    for record in records:
        assert (record["source"]["crawl_time"], record["content"]["flair"]) == ("2026-12-01T06:00:00Z", None)
        assert record["drama"]["conflict_type"] == "self_sabotage"
        assert record["grade"]["dimensions"]["schema"] == 100


@ensureDeferred
async def test_a_crawl_can_be_closed_with_records_in_flight(crawl, dump):
    crawled = await crawl(None, settings={"CLOSESPIDER_ITEMCOUNT": 5}, file=dump(posts(2000)))
    assert (crawled.status, crawled.stats["finish_reason"]) == (0, "closespider_itemcount")
    assert 5 <= len(crawled.records) == crawled.outcome.kept < 200
