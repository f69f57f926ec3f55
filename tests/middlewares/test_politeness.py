"""What the server sees. Only floors are asserted, so a slow machine cannot fail these."""

from datetime import datetime
from email.utils import formatdate
from itertools import pairwise

import pytest
from pytest_twisted import ensureDeferred

from satirescout.extensions.recorder import Recorder
from satirescout.middlewares.retry import wait_asked_for
from satirescout.runner import project_settings
from satirescout.sources.exchange import SourceResponse
from satirescout.spiders.reddit.spider import RedditSpider
from satirescout.spiders.satire.spider import SatireSpider
from satirescout.spiders.trends.spider import TrendsSpider
from tests.support.scenes import BLOCK_PAGE, KEYS, always, gaps, is_archive, is_json_page, pages, posts, when
from tools.standin.reddit import ALLOW_ALL, FakeReddit, post_listing
from tools.standin.server import Reply, json_reply

REAL_PACE = {name: project_settings()[name] for name in ("DOWNLOAD_DELAY", "AUTOTHROTTLE_ENABLED")}
SLACK = 0.06


@ensureDeferred
async def test_the_main_job_at_the_real_pace_earns_its_target(serve, crawl, tmp_path):
    server = serve(FakeReddit(posts(150)))
    settings = {**REAL_PACE, "SATIRESCOUT_RECORD": tmp_path / "run.har"}
    crawled = await crawl(server, settings=settings, subreddit="AITA")
    assert len({seen.host for seen in server.seen}) == 3
    assert min(gaps(server.seen)) >= 3 - SLACK
    assert len(crawled.records) == 25
    assert crawled.stats["benchmark/reddit/total"] >= 95
    assert crawled.stats["benchmark/reddit/target_met"] is True
    # The evidence carries the time of sending, not of queueing.
    for entry, seen in zip(crawled.crawler.get_extension(Recorder).entries, server.seen, strict=True):
        assert datetime.fromisoformat(entry["startedDateTime"]).timestamp() == pytest.approx(seen.at, abs=1.5)


@ensureDeferred
async def test_the_grade_falls_when_the_requests_were_rude(serve, crawl):
    crawled = await crawl(serve(FakeReddit(posts(250))), subreddit="AITA")
    assert crawled.stats["benchmark/reddit/dimension/politeness"] < 70
    assert crawled.stats["benchmark/reddit/target_met"] is False


@ensureDeferred
async def test_gaps_hold_over_hosts_retries_and_dropped_connections(serve, crawl):
    trouble = when(is_json_page, Reply(hang_up=True), Reply("busy", 503), Reply("no", 403), Reply("no", 403))
    server = serve(trouble, FakeReddit(posts(50), robots=ALLOW_ALL, page_size=5))
    crawled = await crawl(server, settings={**REAL_PACE, "DOWNLOAD_DELAY": 0.4}, subreddit="AITA")
    assert (len(crawled.records), len(server.seen)) == (25, 11)
    assert min(gaps(server.seen)) >= 0.3 - SLACK
    assert len({round(gap, 2) for gap in gaps(server.seen)}) > 2


@ensureDeferred
async def test_three_retries_back_off_with_a_new_agent_each_and_then_old_html_takes_over(serve, crawl):
    server = serve(always(is_json_page, Reply("no", 403)), FakeReddit(posts(30), robots=ALLOW_ALL))
    tenth = [wait / 10 for wait in project_settings()["SATIRESCOUT_RETRY_WAITS"]]
    crawled = await crawl(server, settings={"SATIRESCOUT_RETRY_WAITS": tenth}, subreddit="AITA")
    tries = list(filter(is_json_page, server.seen))
    assert all(gap >= floor for gap, floor in zip(gaps(tries), (0.2, 0.5, 1.5), strict=True))
    assert {seen.headers["accept"] for seen in tries} == {"application/json"}
    agents = [seen.agent for seen in server.seen]
    assert all(earlier != later for earlier, later in pairwise(agents))
    assert all(agent.startswith("Mozilla/5.0") and "Mobile" not in agent for agent in agents)
    assert crawled.stats["source/AITA/route"] == "html"


@ensureDeferred
async def test_a_longer_retry_after_wins(serve, crawl):
    slow_down = when(is_json_page, Reply("slow down", 429, {"Retry-After": "1"}, stall=0.3))
    server = serve(slow_down, FakeReddit(posts(30), robots=ALLOW_ALL))
    await crawl(server, subreddit="AITA")
    assert gaps(pages(server))[0] >= 1.3


@ensureDeferred
async def test_a_wait_of_a_year_closes_reddit_but_not_the_archive(serve, crawl):
    away = always(is_json_page, Reply("slow down", 429, {"Retry-After": "31536000"}))
    server = serve(away, FakeReddit(posts(30), robots=ALLOW_ALL))
    crawled = await crawl(server, subreddit="AITA")
    assert (crawled.stats["source/AITA/route"], len(server.seen)) == ("archive", 3)
    assert "rate_limited" in crawled.stats["source/AITA/reason"]


@ensureDeferred
async def test_a_spent_api_quota_is_waited_out(serve, crawl):
    rows = posts(2)
    spent = json_reply(
        post_listing(rows[:1], "t3_p0"), 200, {"x-ratelimit-remaining": "0.0", "x-ratelimit-reset": "1"}
    )
    server = serve(when(lambda seen: seen.method == "GET", spent), FakeReddit(rows))
    await crawl(server, settings=KEYS, subreddit="AITA")
    assert gaps(server.seen)[1] >= 1


@ensureDeferred
async def test_the_archives_lock_out_is_waited_out_whatever_quota_remains(serve, crawl):
    locked = Reply("slow down", 429, {"x-ratelimit-remaining": "7", "x-ratelimit-reset": "0.5"})
    server = serve(when(is_archive, locked), FakeReddit(posts(30)))
    await crawl(server, subreddit="AITA", route="archive")
    assert gaps(server.seen)[0] >= 0.5


@pytest.mark.parametrize(
    ("codes", "reply", "tries"),
    [
        ("503", Reply("no", 403), 1),
        ("503", Reply("busy", 503), 4),
        ("404", Reply("no", 404), 4),
        ("403,451", Reply(BLOCK_PAGE, 403), 1),
        ("403,451", Reply(BLOCK_PAGE, 451), 1),
    ],
)
@ensureDeferred
async def test_retry_http_codes_keeps_its_meaning_but_no_block_page_is_retried(
    serve, crawl, codes, reply, tries
):
    server = serve(always(is_json_page, reply), FakeReddit(posts(1), robots=ALLOW_ALL))
    await crawl(server, settings={"RETRY_HTTP_CODES": codes}, subreddit="AITA")
    assert sum(map(is_json_page, server.seen)) == tries


@pytest.mark.parametrize(("spider", "usual"), [(RedditSpider, 4), (SatireSpider, 2.5), (TrendsSpider, 2.5)])
def test_a_teams_longer_delay_is_not_shortened(spider, usual):
    untouched, slowed = project_settings(), project_settings()
    slowed.set("DOWNLOAD_DELAY", 10, priority="project")
    spider.update_settings(untouched)
    spider.update_settings(slowed)
    assert (untouched["DOWNLOAD_DELAY"], slowed["DOWNLOAD_DELAY"]) == (usual, 10)


@ensureDeferred
async def test_crawl_delay_is_kept(serve, crawl):
    server = serve(FakeReddit(posts(10), robots="User-agent: *\nCrawl-delay: 0.5\n", page_size=5))
    await crawl(server, subreddit="AITA")
    assert len(server.seen) == 3
    assert min(gaps(server.seen)) >= 0.5


@ensureDeferred
async def test_the_archive_gets_ten_requests_a_minute(serve, crawl):
    server = serve(FakeReddit(posts(1150, apart=0.01)))
    await crawl(server, settings={"DOWNLOAD_DELAY": 0.1}, subreddit="AITA", route="archive")
    assert all(
        later.at - earlier.at >= 1.5 for earlier, later in zip(server.seen, server.seen[10:], strict=False)
    )
    assert len(server.seen) == 12


@pytest.mark.parametrize(
    ("headers", "seconds"),
    [
        ({"retry-after": "0"}, 0),
        ({"retry-after": "-5"}, 0),
        ({"retry-after": "nan"}, 0),
        ({"retry-after": "soon"}, 0),
        ({"retry-after": formatdate(1090, usegmt=True), "date": formatdate(1000, usegmt=True)}, 90),
        ({"x-ratelimit-reset": "41"}, 41),
    ],
)
def test_waits_as_servers_spell_them(headers, seconds):
    assert wait_asked_for(SourceResponse(b"", status=429, headers=headers)) == seconds


def test_no_listener_is_opened_and_certificates_are_checked():
    settings = project_settings()
    assert not settings.getbool("TELNETCONSOLE_ENABLED")
    assert not settings.getbool("REMOTE_CONTROL_ENABLED")
    assert settings.getbool("DOWNLOAD_VERIFY_CERTIFICATES")
