"""A plain Scrapy spider, in a project of its own, with nothing of SatireScout's but the add-on."""

import json
from datetime import UTC, datetime

import pytest
from pytest_twisted import ensureDeferred
from scrapy import Request, Spider
from scrapy.crawler import CrawlerRunner

from satirescout import StoryItem
from satirescout.core.config import Config
from satirescout.library.library import Library
from satirescout.reports.shortlist.ranking import build_shortlist
from tests.addon.forum import HTML, STORIES, forum
from tests.support.fixtures import read_jsonl
from tests.support.scenes import FAST, NOW, always
from tools.standin.server import Reply


def story(number="812", **changes):
    title, text = STORIES[number]
    given = {
        "platform": "myforum",
        "id": number,
        "title": title,
        "text": text,
        "url": f"https://forum.example/t/{number}",
    }
    return StoryItem(**given | changes)


def yielding(*items):
    class Listed(Spider):
        name = "mine"

        async def start(self):
            for item in items:
                yield item

    return Listed


class Forum(Spider):
    name = "mine"
    start_urls = ("https://forum.example/latest",)

    def parse(self, response):
        yield from response.follow_all(css="a", callback=self.thread)

    def thread(self, response):
        yield story(response.url.rpartition("/")[2], text=response.css(".post").get())


@pytest.fixture
def run(tmp_path):
    async def run(spider, server=None, settings=None, **arguments):
        feed, stats = tmp_path / "feed.jsonl", tmp_path / "stats.json"
        own = {
            "ADDONS": {"satirescout.Addon": 0},
            "FEEDS": {str(feed): {"format": "jsonl", "overwrite": True}},
            "SATIRESCOUT_STATS_FILE": str(stats),
            "SATIRESCOUT_LIBRARY": str(tmp_path / "library.db"),
            "SATIRESCOUT_NOW": NOW.isoformat(),
        }
        handlers = server.settings if server else {"DOWNLOAD_HANDLERS": {"http": None, "https": None}}
        await CrawlerRunner(FAST | own | handlers | (settings or {})).crawl(spider, **arguments)
        return read_jsonl(feed), json.loads(stats.read_bytes())

    return run


@ensureDeferred
async def test_its_stories_are_cleaned_masked_scored_graded_and_shortlisted(run, serve, tmp_path):
    server = serve(forum)
    records, stats = await run(Forum, server, {"USER_AGENT": "forum-scout/1.0"})
    first = next(record for record in records if record["story_id"] == "myforum:812")
    assert first["content"]["selftext"].endswith("on [phone] to shout.\n\nWhat would you have done?")
    assert (first["kind"], first["safety"]["needs_review"], first["engagement"]["score"]) == (
        "story",
        False,
        None,
    )
    assert first["drama"]["conflict_type"]
    assert first["grade"]["dimensions"]["schema"] == first["grade"]["dimensions"]["accuracy"] == 100
    assert (stats["source/mine/status"], stats["benchmark/story/coverage"]) == ("ok", 1)
    assert "benchmark/reddit/total" not in stats
    # The test's own haste is what the grade sees.
    assert stats["benchmark/story/dimension/politeness"] < 70
    assert {seen.headers["user-agent"] for seen in server.seen} == {"forum-scout/1.0"}
    with Library(str(tmp_path / "library.db")) as library:
        listed = {entry.id: entry for entry in build_shortlist(library, Config()).entries}
        assert library.runs.latest("mine")[0].sources[0].kept == 2
    assert listed["myforum:812"].source_url == "https://forum.example/t/812"


@ensureDeferred
async def test_two_forums_with_the_same_thread_numbers_keep_both(run, tmp_path):
    await run(yielding(story()))
    await run(yielding(story("813", platform="Other Forum", id=812)))
    with Library(str(tmp_path / "library.db")) as library:
        assert library.records.keys() == ["myforum:812", "other-forum:812"]


@ensureDeferred
async def test_optional_fields_are_read_as_scraped(run):
    comments = [
        "Sue her.",
        {"id": 7, "text": "Mail me at jo@example.com", "author": "Jo", "score": "3"},
        "[deleted]",
    ]
    item = story(
        score=" 1,204 ", published_at="Sat, 19 Dec 2026 08:00:00 +0100", comments=comments, author="Mari"
    )
    ((record,), _) = await run(yielding(item))
    assert (record["engagement"]["score"], record["source"]["created_at"]) == (1204, "2026-12-19T07:00:00Z")
    assert [each["body"] for each in record["comments"]] == ["Sue her.", "Mail me at [email]"]
    assert record["source"]["author"].startswith("anon_")
    assert record["comments"][1]["author"].startswith("anon_")


@pytest.mark.parametrize(
    ("item", "field"),
    [
        (story(title="  "), "title"),
        (story(text=None), "text"),
        (story(url="/t/812"), "url"),
        (story(platform="a:b"), "platform"),
        (story(score="many"), "score"),
        (story(published_at="01/02/2026"), "published_at"),
        (story(comments=[{"txet": "Hm."}]), "comments.0"),
        (story(extra={"page": object()}), "extra"),
        ({"price": 3}, "platform"),
    ],
)
@ensureDeferred
async def test_a_bad_item_is_dropped_by_the_name_of_its_field(run, caplog, item, field):
    records, stats = await run(yielding(item, story("813")))
    assert ([record["story_id"] for record in records], stats["dropped/invalid"]) == (["myforum:813"], 1)
    assert field in stats["source/mine/reason"]
    assert any(field in line for line in caplog.messages if line.startswith("Dropped"))


class Late:
    def process_item(self, item):
        item.extra["contacts"] = {"seen": datetime(2026, 1, 2, tzinfo=UTC), "all": ["jo@example.com", 3]}
        return item


@ensureDeferred
async def test_a_projects_own_pipeline_adds_a_field_that_is_masked_however_late(run, tmp_path):
    item = story(extra={"signature": "Ring 415-555-0134"})
    table = tmp_path / "out.csv"
    feeds = {str(tmp_path / "feed.jsonl"): {"format": "jsonl"}, str(table): {"format": "csv"}}
    ((record,), _) = await run(yielding(item), settings={"ITEM_PIPELINES": {Late: 1000}, "FEEDS": feeds})
    assert record["extra"] == {
        "signature": "Ring [phone]",
        "contacts": {"seen": "2026-01-02T00:00:00Z", "all": ["[email]", 3]},
    }
    assert "Ring [phone]" in table.read_text("utf-8-sig")


@ensureDeferred
async def test_a_story_that_is_not_in_english_is_held_for_that_reason(run, tmp_path):
    text = (
        "Mi hermana se llevó mi vestido de novia sin permiso y ahora dice que yo soy la egoísta de la familia. "
        * 3
    )
    ((record,), _) = await run(yielding(story(title="Mi hermana me robó el vestido de la boda", text=text)))
    assert [flag["category"] for flag in record["safety"]["flags"]] == ["language"]
    assert any("English" in note for note in record["notes"])
    with Library(str(tmp_path / "library.db")) as library:
        shortlist = build_shortlist(library, Config())
    assert (shortlist.entries, shortlist.held) == ([], 1)


CHALLENGE = Reply("<html><title>Just a moment...</title></html>", 403, HTML | {"cf-mitigated": "challenge"})


@pytest.mark.parametrize(
    ("path", "reply", "code", "asked"),
    [
        ("/latest", CHALLENGE, "challenge", 1),
        ("/latest", Reply("", 302, {"Location": "/login"}), "login_wall", 1),
        ("/latest", Reply("", 302, {"Location": "/members"}), "robots_txt", 1),
        ("/latest", Reply("down", 503), "server_error", 4),
    ],
)
@ensureDeferred
async def test_a_blocked_forum_is_never_an_empty_success(run, serve, path, reply, code, asked):
    server = serve(always(lambda seen: seen.path == path, reply), forum)
    records, stats = await run(Forum, server)
    assert (records, stats["source/mine/state"]) == ([], "failed")
    assert stats["source/mine/reason"].startswith(code)
    assert [seen.path for seen in server.seen] == ["/robots.txt", *[path] * asked]


@ensureDeferred
async def test_a_lost_thread_or_a_crashed_callback_leaves_the_source_partly_read(run, serve):
    _, stats = await run(Forum, serve(always(lambda seen: seen.path == "/t/813", Reply("gone", 404)), forum))
    assert (stats["source/mine/state"], stats["source/mine/kept"]) == ("partly_read", 1)

    class Crashes(Forum):
        def thread(self, response):
            raise KeyError

    _, stats = await run(Crashes, serve(forum))
    assert stats["source/mine/reason"].startswith("spider_error: the spider raised KeyError")


@ensureDeferred
async def test_a_status_that_the_spider_handles_is_no_failure(run, serve):
    class Pages(Forum):
        handle_httpstatus_list = (404,)

        async def start(self):
            yield Request("https://forum.example/page/9")

    _, stats = await run(Pages, serve(forum))
    assert stats["source/mine/status"] == "ok"


@ensureDeferred
async def test_only_new_skips_what_the_library_holds(run):
    await run(yielding(story()))
    records, stats = await run(yielding(story(), story("813")), only_new="true")
    assert ([record["story_id"] for record in records], stats["dropped/seen"]) == (["myforum:813"], 1)


@ensureDeferred
async def test_it_runs_under_the_projects_own_settings_with_an_exit_status(crawl, serve):
    assert (await crawl(serve(forum), Forum)).status == 0
    assert (await crawl(serve(always(lambda seen: True, CHALLENGE)), Forum)).status == 1


@ensureDeferred
async def test_a_recording_of_it_replays(run, serve, tmp_path):
    har = str(tmp_path / "forum.har")
    await run(Forum, serve(forum), {"SATIRESCOUT_RECORD": har})
    records, _ = await run(Forum, settings={"SATIRESCOUT_REPLAY": har})
    assert len(records) == 2
