"""Each fault of a network or a server, met by each spider after its first records."""

import gzip
import json
import re
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest
from pytest_twisted import ensureDeferred

from satirescout.library.library import Library
from tests.support.scenes import KEYS, NOW, gaps, is_archive, pages, posts, redirect, when
from tools.sample.trend_platforms import made_up_platforms
from tools.standin.reddit import FakeReddit, comment_row
from tools.standin.server import Reply, json_reply
from tools.standin.wordpress import FakePost, FakeWordPress

LIMITS = {"DOWNLOAD_TIMEOUT": 5, "DOWNLOAD_MAXSIZE": 2_000_000}
HALF = json.dumps({"data": ["made up"] * 500})
GZIPPED = {"Content-Encoding": "gzip"}
CHANGED = "may have changed"


def endless_redirect(seen):
    query = "&".join(f"{name}={value}" for name, value in seen.query.items())
    return redirect(f"https://{seen.host}{seen.path}?{query}")


FAULTS = {
    "dropped": (Reply(hang_up=True), "connection_lost"),
    "stalled": (Reply(stall=30), "timeout"),
    "stalled_midway": (Reply(HALF, cut_after=100, stall_after_cut=30), "timeout"),
    "cut_off": (Reply(HALF, cut_after=100), "cut_off"),
    "redirect_loop": (endless_redirect, "redirect_loop"),
    "too_large": (Reply(b" " * 3_000_000), "too_large"),
    "bomb": (Reply(gzip.compress(b" " * 30_000_000), headers=GZIPPED), "too_large"),
    "not_gzip": (Reply(HALF, headers=GZIPPED), "garbled"),
    "away_for_a_year": (Reply("wait", 429, {"Retry-After": "31536000"}), "rate_limited"),
    "away_until_2099": (Reply("wait", 503, {"Retry-After": "Thu, 01 Jan 2099 00:00:00 GMT"}), "rate_limited"),
    "down": (Reply("down", 500), "500"),
    "redesigned_page": (Reply("<html><body><div id='app'></div></body></html>"), CHANGED),
    "redesigned_json": (json_reply({"version": 2, "results": [{"uid": 1}]}), CHANGED),
    "empty": (Reply(""), "(empty|soft_block):"),
}


@dataclass
class Scene:
    spider: str
    arguments: dict
    source: str
    services: object
    is_later: object
    keys: dict


def satire_site():
    pieces = [
        FakePost(f"p{n}", f"Made-Up Man Waits {n}", "He waits.", NOW - timedelta(hours=n)) for n in range(150)
    ]
    return [FakeWordPress("clickhole.com", pieces)]


def after_first(is_wanted):
    """A condition that holds from the second wanted request on."""

    def start():
        count = iter(range(10**6))
        return lambda seen: is_wanted(seen) and seen.path != "/robots.txt" and next(count) > 0

    return start


def reddit():
    return [FakeReddit(posts(250))]


NEW = {"subreddit": "AITA", "sort": "new", "limit": "0"}
SCENES = {
    "api": Scene(
        "reddit",
        NEW | {"route": "api"},
        "AITA",
        reddit,
        after_first(lambda seen: seen.host.startswith("oauth")),
        KEYS,
    ),
    "archive": Scene("reddit", NEW | {"route": "archive"}, "AITA", reddit, after_first(is_archive), {}),
    "satire": Scene(
        "satire", {"site": "clickhole", "limit": "0"}, "clickhole", satire_site, after_first(bool), {}
    ),
    "trends": Scene(
        "trends",
        {"platform": "google,x", "themes": "none"},
        "x",
        lambda: made_up_platforms(NOW, {}),
        lambda: lambda seen: "trends24" in seen.host and seen.path != "/robots.txt",
        {},
    ),
}


@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.parametrize("name", SCENES)
@ensureDeferred
async def test_a_fault_is_named_and_spares_the_earlier_records(serve, crawl, tmp_path, name, fault):
    scene, (reply, cause) = SCENES[name], FAULTS[fault]
    is_later = scene.is_later()

    def misbehave(seen):
        return (reply(seen) if callable(reply) else reply) if is_later(seen) else None

    server, location = serve(misbehave, *scene.services()), str(tmp_path / "library.db")
    impatience = {"DOWNLOAD_TIMEOUT": 1, "RETRY_TIMES": 1} if cause == "timeout" else {}
    settings = LIMITS | impatience | scene.keys | {"SATIRESCOUT_LIBRARY": location}
    crawled = await crawl(server, scene.spider, settings, **scene.arguments)
    assert re.search(cause, crawled.stats[f"source/{scene.source}/reason"])
    assert (crawled.status, crawled.stats[f"source/{scene.source}/status"]) == (3, "failed")
    assert len(server.seen) < 30
    assert "log_count/ERROR" not in crawled.stats
    with Library(location) as library:
        assert [json.loads(document) for document in library.records.documents()] == crawled.records != []


@pytest.mark.parametrize("fault", ["dropped", "cut_off", "down"])
@ensureDeferred
async def test_a_passing_fault_costs_nothing(serve, crawl, fault):
    server = serve(when(is_archive, FAULTS[fault][0]), FakeReddit(posts(30)))
    crawled = await crawl(server, subreddit="AITA", route="archive")
    assert (crawled.status, len(set(crawled.ids))) == (0, 25)


@pytest.mark.parametrize("wait", ["0", "-5", "soon", "nan", "Thu, 01 Jan 1970 00:00:00 GMT"])
@ensureDeferred
async def test_a_retry_after_of_nothing_still_backs_off(serve, crawl, wait):
    server = serve(when(is_archive, Reply("wait", 429, {"Retry-After": wait})), FakeReddit(posts(30)))
    crawled = await crawl(
        server, settings={"SATIRESCOUT_RETRY_WAITS": "0.3"}, subreddit="AITA", route="archive"
    )
    assert crawled.status == 0
    assert gaps(pages(server))[0] >= 0.3


@ensureDeferred
async def test_a_retry_after_date_is_read_by_the_servers_clock(serve, crawl):
    then = datetime(2001, 1, 1, tzinfo=UTC)
    headers = {
        "Date": format_datetime(then, usegmt=True),
        "Retry-After": format_datetime(then + timedelta(seconds=1), usegmt=True),
    }
    server = serve(when(is_archive, Reply("wait", 503, headers)), FakeReddit(posts(30)))
    assert (await crawl(server, subreddit="AITA", route="archive")).status == 0
    assert gaps(pages(server))[0] >= 1


@pytest.mark.parametrize("name", ["api", "archive", "satire"])
@ensureDeferred
async def test_a_source_that_gives_the_same_page_for_ever_is_left(serve, crawl, name):
    scene, first = SCENES[name], {}
    (service,) = scene.services()
    server = serve(lambda seen: first.setdefault((seen.host, seen.path), service(seen)))
    crawled = await crawl(server, scene.spider, scene.keys, **scene.arguments)
    assert len(server.seen) < 12
    assert crawled.status == 3
    assert 0 < len(crawled.records) == len({str(record["source"]) for record in crawled.records})


@ensureDeferred
async def test_an_overlong_text_is_dropped_and_an_overlong_comment_left_out(serve, crawl):
    rows = posts(3)
    rows[1]["selftext"] = "word " * 41_000
    rows[2]["selftext"] = "word " * 8_000
    comments = {"p0": [comment_row("c1", "t3_p0", body="word " * 41_000), comment_row("c2", "t3_p0")]}
    crawled = await crawl(serve(FakeReddit(rows, comments)), subreddit="AITA", sort="new", comments="5")
    assert [comment["comment_id"] for comment in crawled.records[0]["comments"]] == ["c2"]
    assert (crawled.ids, crawled.stats["dropped/too_long"]) == (["p0", "p2"], 1)
