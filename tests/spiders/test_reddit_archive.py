import pytest
from pytest_twisted import ensureDeferred

from tests.support.scenes import always, hours_ago, is_archive, pages, posts
from tools.standin.reddit import FakeReddit
from tools.standin.server import Reply, json_reply


def best(rows, count):
    return sorted((row["score"] for row in rows), reverse=True)[:count]


def scores(crawled):
    return [record["engagement"]["score"] for record in crawled.records]


@pytest.mark.parametrize("inclusive", [False, True])
@ensureDeferred
async def test_hot_is_the_best_of_the_whole_settled_day(serve, crawl, inclusive):
    day = posts(230, newest=48.05)
    outside = posts(20, "young", newest=1, score=9000) + posts(20, "old", newest=73, score=9000)
    server = serve(FakeReddit(day + outside, inclusive_bounds=inclusive))
    crawled = await crawl(server, subreddit="AITA", route="archive")
    assert scores(crawled) == best(day, 25)
    assert len(pages(server)) == 3
    assert "dropped/duplicate" not in crawled.stats


@ensureDeferred
async def test_hot_widens_by_whole_days_until_limit_is_met(serve, crawl):
    rows = posts(200, newest=49, apart=6)
    crawled = await crawl(serve(FakeReddit(rows)), subreddit="AITA", route="archive", limit="10")
    assert scores(crawled) == best(rows[:12], 10)


@ensureDeferred
async def test_a_quiet_community_ends_properly_and_every_search_has_a_lower_bound(serve, crawl):
    server = serve(FakeReddit(posts(3, newest=5000, apart=1000)))
    crawled = await crawl(server, subreddit="AITA", route="archive")
    assert (crawled.status, len(crawled.records)) == (0, 3)
    assert all("after" in seen.query for seen in pages(server))


@pytest.mark.parametrize(
    ("arguments", "status"),
    [({}, 3), ({"sort": "top"}, 3), ({"sort": "new"}, 3), ({"query": "dish"}, 0), ({"since": "9d"}, 0)],
)
@ensureDeferred
async def test_a_community_with_nothing_at_all_is_a_named_failure(serve, crawl, arguments, status):
    crawled = await crawl(serve(FakeReddit(posts(3))), subreddit="AITA,nobody", route="archive", **arguments)
    assert (crawled.status, len(crawled.records)) == (status, 3)
    assert crawled.stats["source/nobody/reason"].startswith("no_posts") == bool(status)


def unscored(count, **spacing):
    rows = posts(count, "late", score=1, num_comments=0, _meta={}, **spacing)
    return [row | {"retrieved_on": row["created_utc"] + 9} for row in rows]


@pytest.mark.parametrize("apart", [2, 0.025], ids=["quiet", "busy"])
@ensureDeferred
async def test_when_scores_lag_a_week_only_scored_posts_are_kept_and_the_source_is_stale(serve, crawl, apart):
    rows = unscored(int(120 / apart), newest=48.01, apart=apart) + posts(
        int(60 / apart), newest=169, apart=apart
    )
    crawled = await crawl(serve(FakeReddit(rows)), subreddit="AITA", route="archive")
    assert (crawled.status, len(crawled.records), None in scores(crawled)) == (3, 25, False)
    assert crawled.stats["source/AITA/state"] == "stale"
    assert 168 <= crawled.stats["source/AITA/lag_hours"] <= 182
    assert "last 7 days" in crawled.stats["source/AITA/reason"]


@ensureDeferred
async def test_a_few_late_scores_are_left_out_and_are_no_lag(serve, crawl):
    rows = unscored(5, newest=48.1) + posts(10, newest=50)
    crawled = await crawl(serve(FakeReddit(rows)), subreddit="AITA", route="archive")
    assert (crawled.status, len(crawled.records), crawled.stats["dropped/unscored"]) == (0, 10, 5)


@pytest.mark.parametrize(("sort", "kept"), [("hot", 25), ("new", 25), ("top", 0)])
@ensureDeferred
async def test_a_frozen_archive_is_stale(serve, crawl, sort, kept):
    server = serve(FakeReddit(posts(60, newest=480, apart=1)))
    crawled = await crawl(server, subreddit="AITA", route="archive", sort=sort)
    assert (crawled.status, len(crawled.records), crawled.stats["source/AITA/state"]) == (
        3 if kept else 1,
        kept,
        "stale",
    )
    assert "20 days old" in crawled.stats["source/AITA/reason"]


@ensureDeferred
async def test_a_post_that_was_restored_is_kept(serve, crawl):
    rows = posts(4, removed_by_category="automod_filtered")
    for row in rows[:3]:
        row["_meta"]["was_initially_deleted"] = True
    rows[1]["_meta"]["was_deleted_later"] = True
    rows[2]["selftext"] = "[removed]"
    crawled = await crawl(serve(FakeReddit(rows)), subreddit="AITA", route="archive")
    assert (crawled.ids, crawled.stats["dropped/deleted"]) == (["p0"], 3)


@pytest.mark.parametrize(
    "reply",
    [
        json_reply({"data": None, "error": "Under maintenance"}, 400),
        json_reply({"data": None, "error": "Slow down a little"}, 422),
        Reply("Under maintenance", content_type="text/plain"),
    ],
    ids=range(3),
)
@ensureDeferred
async def test_the_archives_own_trouble_is_retried_and_named(serve, crawl, reply):
    server = serve(always(is_archive, reply))
    crawled = await crawl(server, subreddit="AITA", route="archive")
    reason = crawled.stats["source/AITA/reason"]
    assert (len(pages(server)), reason.partition(":")[0], "arguments" in reason) == (
        4,
        "archive_unavailable",
        False,
    )


@pytest.mark.parametrize("inclusive", [False, True])
@ensureDeferred
async def test_a_page_that_shares_one_second_does_not_trap_the_crawl(serve, crawl, inclusive):
    rows = posts(100, "same", newest=50, apart=0) + posts(5, newest=60)
    server = serve(FakeReddit(rows, inclusive_bounds=inclusive))
    crawled = await crawl(server, subreddit="AITA", route="archive", limit="0")
    assert (crawled.status, sorted(crawled.ids)) == (0, sorted(row["id"] for row in rows))


@ensureDeferred
async def test_top_says_when_its_window_was_cut(serve, crawl):
    server = serve(FakeReddit(posts(3200, apart=0.01)))
    crawled = await crawl(server, subreddit="AITA", route="archive", sort="top", limit="5")
    assert (crawled.status, len(crawled.records), len(pages(server))) == (0, 5, 30)
    assert "cut at 30 requests" in crawled.stats["source/AITA/reason"]
    assert "cut at 30 requests" in " ".join(crawled.records[0]["notes"])


@ensureDeferred
async def test_subreddits_share_max_requests(serve, crawl):
    server = serve(FakeReddit(posts(500) + posts(500, "t", "tifu")))
    crawled = await crawl(server, subreddit="AITA,tifu", route="archive", sort="top", max_requests="4")
    assert (crawled.status, crawled.stats["source/tifu/kept"], len(pages(server))) == (0, 25, 4)


@ensureDeferred
async def test_controversial_prefers_a_split_vote(serve, crawl):
    rows = posts(10)
    rows[4] |= {"upvote_ratio": 0.52, "score": 3}
    crawled = await crawl(serve(FakeReddit(rows)), subreddit="AITA", route="archive", sort="controversial")
    assert crawled.ids[0] == "p4"


@ensureDeferred
async def test_new_gives_unsettled_counts_as_null(serve, crawl):
    rows = posts(3, "young", newest=2, score=1, _meta={}) + posts(2)
    crawled = await crawl(serve(FakeReddit(rows)), subreddit="AITA", route="archive", sort="new")
    assert scores(crawled) == [None, None, None, 10, 47]


@ensureDeferred
async def test_text_deleted_later_is_dropped(serve, crawl):
    rows = posts(2)
    rows[1]["_meta"]["was_deleted_later"] = True
    crawled = await crawl(serve(FakeReddit(rows)), subreddit="AITA", route="archive")
    assert (crawled.ids, crawled.stats["dropped/deleted"]) == (["p0"], 1)


@ensureDeferred
async def test_since_and_until_are_the_window(serve, crawl):
    rows = posts(100, newest=0.5, apart=1)
    server = serve(FakeReddit(rows))
    crawled = await crawl(server, subreddit="AITA", route="archive", since=str(hours_ago(90)), until="80h")
    assert sorted(crawled.ids) == [f"p{n}" for n in range(80, 90)]


@ensureDeferred
async def test_a_page_that_times_out_is_halved_and_the_window_is_still_read_whole(serve, crawl):
    timeout = json_reply({"data": None, "error": "Timeout. Maybe slow down a bit"}, 422)
    rows = posts(120)
    server = serve(always(lambda seen: int(seen.query["limit"]) > 50, timeout), FakeReddit(rows))
    crawled = await crawl(server, subreddit="AITA", route="archive")
    assert (crawled.status, scores(crawled)) == (0, best(rows, 25))
    assert [seen.query["limit"] for seen in pages(server)] == ["100", "50", "50", "50"]
    assert not [each for each in crawled.outcome.grade.findings if each.check == "recovery"]


@ensureDeferred
async def test_what_was_read_survives_a_failure_midway(serve, crawl):
    broken = always(lambda seen: int(seen.query["before"]) < hours_ago(49), Reply("down", 502))
    crawled = await crawl(serve(broken, FakeReddit(posts(200))), subreddit="AITA", route="archive")
    assert (crawled.status, len(crawled.records)) == (3, 25)


@pytest.mark.parametrize(
    ("arguments", "is_told"),
    [
        ({"sort": "top", "since": "1d"}, True),
        ({"sort": "top", "since": "60h", "limit": 1}, True),
        ({"sort": "top", "since": "1d", "min_score": 100}, True),
        ({"sort": "new", "min_score": 5}, True),
        ({"sort": "new"}, False),
        ({"sort": "top", "since": "3d", "min_score": 5}, False),
    ],
)
@ensureDeferred
async def test_the_summary_says_when_unsettled_scores_bear_on_the_result(serve, crawl, arguments, is_told):
    server = serve(FakeReddit(posts(3, "young", newest=2, score=1, _meta={}) + posts(2)))
    crawled = await crawl(server, subreddit="AITA", route="archive", **arguments)
    assert crawled.outcome.sources[0].reason.count("first 36 hours") == is_told
