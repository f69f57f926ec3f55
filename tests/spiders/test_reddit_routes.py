import pytest
from pytest_twisted import ensureDeferred

from tests.support.scenes import (
    BLOCK_PAGE,
    KEYS,
    always,
    hours_ago,
    is_archive,
    is_json_page,
    is_old_page,
    pages,
    posts,
    redirect,
    when,
)
from tools.standin.reddit import ALLOW_ALL, FakeReddit, comment_row, post_listing, post_row
from tools.standin.server import Reply, json_reply


def open_reddit(rows, **options):
    return FakeReddit(rows, robots=ALLOW_ALL, **options)


def routes(crawled):
    return {record["source"]["route"] for record in crawled.records}


@ensureDeferred
async def test_with_reddits_real_robots_file_the_archive_serves_and_no_banned_page_is_asked(
    serve, crawl, corpus
):
    server = serve(FakeReddit(posts(60), robots=(corpus / "reddit/robots.txt").read_text()))
    crawled = await crawl(server, subreddit="AITA")
    assert (crawled.status, len(crawled.records), routes(crawled)) == (0, 25, {"archive"})
    assert all(map(is_archive, pages(server)))
    assert "json: robots_txt" in crawled.stats["source/AITA/reason"]


@ensureDeferred
async def test_api_uses_one_token_an_honest_agent_and_no_robots_file(serve, crawl):
    server = serve(FakeReddit(posts(250)))
    settings = {**KEYS, "REDDIT_USERNAME": "u/made_up"}
    crawled = await crawl(server, settings=settings, subreddit="AITA", sort="top", time="month", limit="220")
    assert (len(crawled.records), routes(crawled)) == (220, {"api"})
    assert [seen.path for seen in server.seen] == ["/api/v1/access_token"] + ["/r/AmItheAsshole/top"] * 3
    assert [seen.query.get("after") for seen in server.seen[1:]] == [None, "t3_p99", "t3_p199"]
    assert {seen.query["t"] for seen in server.seen[1:]} == {"month"}
    (agent,) = {seen.agent for seen in server.seen}
    assert agent.startswith("python:satirescout:")
    assert agent.endswith(" (by /u/made_up)")


@ensureDeferred
async def test_a_withdrawn_token_is_renewed_once(serve, crawl):
    expired = when(
        lambda seen: "after" in seen.query, json_reply({"message": "Unauthorized", "error": 401}, 401)
    )
    server = serve(expired, FakeReddit(posts(120)))
    crawled = await crawl(server, settings=KEYS, subreddit="AITA", limit="120")
    assert (len(crawled.records), routes(crawled)) == (120, {"api"})
    assert sum(seen.method == "POST" for seen in server.seen) == 2


@ensureDeferred
async def test_refused_keys_are_tried_once_and_the_next_route_serves(serve, crawl):
    refused = always(lambda seen: seen.method == "POST", json_reply({"error": "invalid_grant"}))
    server = serve(refused, FakeReddit(posts(30) + posts(30, "t", "tifu")))
    crawled = await crawl(server, settings=KEYS, subreddit="AITA,tifu")
    assert (crawled.status, len(crawled.records), routes(crawled)) == (0, 50, {"archive"})
    assert sum(seen.method == "POST" for seen in server.seen) == 1


@ensureDeferred
async def test_limit_counts_records_kept_for_each_subreddit(serve, crawl):
    rows = posts(90) + posts(7, "t", "tifu")
    for row in rows[:60:2]:
        row["over_18"] = True
    server = serve(open_reddit(rows, page_size=20))
    crawled = await crawl(server, subreddit="r/aita, https://www.reddit.com/r/tifu/", limit="25")
    assert (crawled.stats["source/aita/kept"], crawled.stats["source/tifu/kept"]) == (25, 7)
    assert (crawled.status, len(crawled.records), crawled.stats["dropped/nsfw"]) == (0, 32, 25)
    assert len(pages(server)) == 4


@ensureDeferred
async def test_search_is_restricted_to_the_subreddit(serve, crawl):
    rows = [*posts(5), post_row("hit", hours_ago(50), title="AITA for eating the wedding R&D cake?")]
    server = serve(open_reddit(rows))
    crawled = await crawl(server, subreddit="AITA", query="R&D cake", sort="Relevance")
    assert crawled.ids == ["hit"]
    (seen,) = pages(server)
    assert (seen.path, seen.query["restrict_sr"]) == ("/r/AmItheAsshole/search.json", "1")


@ensureDeferred
async def test_a_block_page_is_not_retried_and_each_step_falls_to_the_next(serve, crawl):
    block = always(is_old_page, redirect("https://old.reddit.com/login/?dest=x"))
    server = serve(always(is_json_page, Reply(BLOCK_PAGE, 403)), block, open_reddit(posts(30)))
    crawled = await crawl(server, subreddit="AITA")
    assert [seen.path for seen in pages(server)] == [
        "/r/AmItheAsshole/hot.json",
        "/r/AmItheAsshole/hot/",
        "/r/AmItheAsshole/hot.rss",
    ]
    assert (crawled.status, len(crawled.records), routes(crawled)) == (0, 25, {"rss"})
    assert crawled.records[0]["engagement"]["score"] is None
    assert "html: login_wall" in crawled.stats["source/AITA/reason"]


@ensureDeferred
async def test_a_route_that_fails_midway_hands_over_without_doubling(serve, crawl):
    failing = always(lambda seen: is_json_page(seen) and "after" in seen.query, Reply("busy", 503))
    crawled = await crawl(serve(failing, open_reddit(posts(40), page_size=10)), subreddit="AITA")
    assert (crawled.status, crawled.ids) == (0, [f"p{n}" for n in range(25)])
    assert routes(crawled) == {"json", "html"}


@pytest.mark.parametrize(
    ("reply", "code"),
    [
        (json_reply({"reason": "private", "message": "Forbidden", "error": 403}, 403), "private"),
        (json_reply({"reason": "banned", "message": "Not Found", "error": 404}, 404), "banned"),
        (json_reply({"reason": "quarantined", "message": "Forbidden", "error": 403}, 403), "quarantined"),
        (redirect("https://www.reddit.com/subreddits/search.json?q=shut"), "unknown_subreddit"),
    ],
)
@ensureDeferred
async def test_a_closed_community_is_final_and_spares_the_others(serve, crawl, reply, code):
    server = serve(always(lambda seen: "/r/shut/" in seen.path, reply), open_reddit(posts(30)))
    crawled = await crawl(server, subreddit="shut,AITA")
    assert (crawled.status, len(crawled.records), len(pages(server))) == (3, 25, 2)
    assert crawled.stats["source/shut/status"] == "failed"
    assert code in crawled.stats["source/shut/reason"].partition(":")[0]


@pytest.mark.parametrize("reply", [Reply(""), Reply(BLOCK_PAGE), Reply("<html><p>All new!</p></html>")])
@ensureDeferred
async def test_a_200_with_no_stories_is_a_failure(serve, crawl, reply):
    server = serve(always(lambda seen: seen.path != "/robots.txt", reply), open_reddit([]))
    crawled = await crawl(server, subreddit="AITA")
    assert (crawled.status, crawled.records, crawled.stats["source/AITA/status"]) == (1, [], "failed")
    assert crawled.stats["benchmark/reddit/total"] is None


@pytest.mark.parametrize("status", [403, 503])
@ensureDeferred
async def test_an_unreadable_robots_file_allows_nothing(serve, crawl, status):
    server = serve(
        always(lambda seen: seen.path == "/robots.txt", Reply("no", status)), open_reddit(posts(5))
    )
    crawled = await crawl(server, subreddit="AITA", route="web")
    assert (crawled.status, pages(server)) == (1, [])
    assert "robots_unreadable" in crawled.stats["source/AITA/reason"]


@ensureDeferred
async def test_a_cursor_that_never_advances_ends(serve, crawl):
    stuck = always(lambda seen: seen.host == "oauth.reddit.com", json_reply(post_listing(posts(3), "t3_p2")))
    crawled = await crawl(serve(stuck, FakeReddit([])), settings=KEYS, subreddit="AITA", route="api")
    assert (crawled.status, len(crawled.records)) == (3, 3)
    assert "stuck_cursor" in crawled.stats["source/AITA/reason"]


@ensureDeferred
async def test_new_stops_paging_at_since(serve, crawl):
    server = serve(open_reddit(posts(100, newest=0.5, apart=1), page_size=10))
    crawled = await crawl(server, subreddit="AITA", sort="new", since="15h", limit="0")
    assert (len(crawled.records), len(pages(server))) == (15, 2)


@ensureDeferred
async def test_max_requests_cuts_the_crawl_and_says_so(serve, crawl):
    server = serve(open_reddit(posts(100), page_size=10))
    crawled = await crawl(server, subreddit="AITA", limit="0", max_requests="2")
    assert (crawled.status, len(crawled.records), len(pages(server))) == (0, 20, 2)
    assert "cut at 2 requests" in crawled.stats["source/AITA/reason"]


@pytest.mark.parametrize(
    ("old_html", "min_score"),
    [(redirect("https://old.reddit.com/over18?dest=x"), "0"), (Reply(BLOCK_PAGE), "10")],
)
@ensureDeferred
async def test_rss_is_passed_over_where_it_could_not_filter(serve, crawl, old_html, min_score):
    server = serve(
        always(is_json_page, Reply(BLOCK_PAGE)), always(is_old_page, old_html), open_reddit(posts(30))
    )
    assert routes(await crawl(server, subreddit="AITA", min_score=min_score)) == {"archive"}


@ensureDeferred
async def test_since_widens_the_period_of_top(serve, crawl):
    server = serve(open_reddit(posts(3)))
    await crawl(server, subreddit="AITA", sort="top", since="40d")
    assert pages(server)[0].query["t"] == "year"


def a_thread():
    comments = [comment_row(f"c{n}", "t3_p0") for n in range(8)]
    comments[1] |= {"author": "[deleted]", "body": "[deleted]"}
    comments.insert(2, comment_row("reply", "t1_c1"))
    return {"p0": comments}


@ensureDeferred
async def test_more_stubs_are_opened_until_there_are_enough_live_comments(serve, crawl):
    server = serve(FakeReddit(posts(1), a_thread(), shown_comments=3))
    crawled = await crawl(server, settings=KEYS, post="https://redd.it/p0", comments="50")
    comments = crawled.records[0]["comments"]
    assert [each["comment_id"] for each in comments] == ["c0", "reply", "c2", "c3", "c4", "c5", "c6", "c7"]
    assert comments[1]["parent_id"] == "t1_c1"
    assert crawled.stats["dropped_comments/deleted"] == 1
    assert sum("morechildren" in seen.path for seen in server.seen) == 1


@pytest.mark.parametrize("route", ["web", "archive"])
@ensureDeferred
async def test_comments_are_fetched_only_for_posts_that_are_kept(serve, crawl, route):
    rows = [
        post_row("pin", hours_ago(50), stickied=True, score=999),
        *posts(1, score=500),
        *posts(9, "x", score=1),
    ]
    server = serve(open_reddit(rows, comments=a_thread()))
    crawled = await crawl(server, subreddit="AITA", limit="1", comments="3", route=route)
    assert [each["comment_id"] for each in crawled.records[0]["comments"]] == ["c0", "c2", "c3"]
    assert len(pages(server)) == 2


@ensureDeferred
async def test_a_post_outlives_the_loss_of_its_comments(serve, crawl):
    server = serve(always(lambda seen: "comments" in seen.path, Reply("busy", 500)), FakeReddit(posts(1)))
    crawled = await crawl(server, subreddit="AITA", comments="3", route="archive")
    assert (crawled.status, crawled.ids) == (3, ["p0"])
    assert any(note.startswith("comments are missing") for note in crawled.records[0]["notes"])


@ensureDeferred
async def test_an_unknown_post_fails_alone(serve, crawl):
    crawled = await crawl(serve(FakeReddit(posts(1))), post="t3_p0,zzz9")
    assert (crawled.status, crawled.ids, crawled.stats["source/zzz9/status"]) == (3, ["p0"], "failed")
