"""What holds when one route takes over from another, or a route runs out."""

from itertools import count

import pytest
from pytest_twisted import ensureDeferred

from tests.support.scenes import (
    BLOCK_PAGE,
    KEYS,
    always,
    is_archive,
    is_json_page,
    is_old_page,
    pages,
    posts,
)
from tools.standin.reddit import ALLOW_ALL, FakeReddit, comment_row, post_listing
from tools.standin.server import Reply, json_reply

BLOCKED = Reply(BLOCK_PAGE, 403)
NO_OLD_HTML = always(is_old_page, BLOCKED)
NO_FEEDS = always(lambda seen: seen.path.endswith(".rss"), Reply("gone", 404))
ONE_JSON_PAGE = always(lambda seen: is_json_page(seen) and "after" in seen.query, BLOCKED)


def is_thread(seen):
    return seen.path.startswith("/comments/")


def reddit(rows, comments=1, **options):
    threads = {
        row["id"]: [comment_row(f"{row['id']}c{n}", row["name"]) for n in range(comments)] for row in rows
    }
    return FakeReddit(rows, threads, robots=ALLOW_ALL, **options)


def notes(record):
    return " ".join(record["notes"])


@ensureDeferred
async def test_posts_that_were_read_outlive_a_block_on_their_threads(serve, crawl):
    server = serve(NO_FEEDS, always(is_thread, BLOCKED), reddit(posts(5)))
    crawled = await crawl(server, subreddit="AITA", comments="1", route="web")
    assert (crawled.status, len(crawled.records), crawled.stats["source/AITA/route"]) == (3, 5, "json")
    assert all("comments are missing" in notes(record) for record in crawled.records)
    assert (sum(map(is_json_page, server.seen)), sum(map(is_old_page, server.seen))) == (2, 1)


@ensureDeferred
async def test_a_later_route_gives_the_comments_and_a_failing_one_is_left_alone(serve, crawl):
    server = serve(NO_OLD_HTML, NO_FEEDS, always(is_thread, Reply("busy", 503)), reddit(posts(6)))
    crawled = await crawl(server, subreddit="AITA", comments="1")
    assert (crawled.status, [len(record["comments"]) for record in crawled.records]) == (0, [1] * 6)
    assert all("comments came by the archive route" in notes(record) for record in crawled.records)
    assert "comments by archive, not json: server_error" in crawled.stats["source/AITA/reason"]
    assert len({seen.path for seen in server.seen if is_thread(seen) and is_json_page(seen)}) == 3


@ensureDeferred
async def test_one_bad_thread_costs_only_its_own_comments(serve, crawl):
    rows = posts(3)
    bad = always(lambda seen: seen.path.startswith("/comments/p0"), Reply("busy", 500))
    server = serve(bad, always(is_archive, json_reply({"data": []})), reddit(rows))
    crawled = await crawl(server, subreddit="AITA", comments="1")
    assert (crawled.status, [len(record["comments"]) for record in crawled.records]) == (3, [0, 1, 1])


@ensureDeferred
async def test_a_route_that_blocks_a_thread_is_not_asked_for_its_next_page(serve, crawl):
    server = serve(always(lambda seen: "tree" in seen.path, BLOCKED), reddit(posts(150)))
    crawled = await crawl(server, subreddit="AITA", sort="new", limit="0", comments="1", route="archive")
    assert (crawled.status, len(crawled.records), len(pages(server))) == (3, 100, 2)


@ensureDeferred
async def test_a_route_that_blocks_a_stub_is_not_asked_for_the_next_post(serve, crawl):
    stubs = always(lambda seen: "morechildren" in seen.path, BLOCKED)
    server = serve(stubs, reddit(posts(2), comments=3, shown_comments=1))
    crawled = await crawl(server, settings=KEYS, post="p0,p1", comments="3", route="api")
    assert (crawled.status, crawled.ids, server.seen[-1].path) == (3, ["p0"], "/api/morechildren")


@pytest.mark.parametrize(
    "mark", [{"over_18": True}, {"stickied": True}, {"removed_by_category": "moderator"}]
)
@ensureDeferred
async def test_a_feed_does_not_bring_back_what_an_earlier_route_dropped(serve, crawl, mark):
    rows = posts(6)
    rows[0] |= mark
    crawled = await crawl(serve(ONE_JSON_PAGE, NO_OLD_HTML, reddit(rows, page_size=3)), subreddit="AITA")
    assert (crawled.ids, crawled.stats["source/AITA/route"]) == (["p1", "p2", "p3", "p4", "p5"], "rss")


@ensureDeferred
async def test_the_route_that_is_reported_is_one_that_served(serve, crawl):
    server = serve(ONE_JSON_PAGE, NO_OLD_HTML, NO_FEEDS, reddit(posts(6), page_size=3))
    crawled = await crawl(server, subreddit="AITA", route="web")
    assert (crawled.status, len(crawled.records), crawled.stats["source/AITA/route"]) == (3, 3, "json")


@pytest.mark.parametrize("rows", [[], posts(3)], ids=["empty", "the_same"])
@ensureDeferred
async def test_new_cursors_that_bring_no_new_post_end(serve, crawl, rows):
    cursors = count()

    def endless(seen):
        if seen.method == "GET" and (cursor := next(cursors)) < 50:
            return json_reply(post_listing(rows, f"t3_z{cursor}"))
        return None

    server = serve(endless, FakeReddit([]))
    crawled = await crawl(server, settings=KEYS, subreddit="AITA", route="api")
    assert crawled.stats["source/AITA/reason"].startswith("stuck_cursor")
    assert len(server.seen) <= 12


@pytest.mark.parametrize(("listed", "capped"), [(900, True), (200, False)])
@ensureDeferred
async def test_a_listing_that_ends_at_reddits_cap_says_so(serve, crawl, listed, capped):
    server = serve(reddit(posts(listed), comments=0))
    crawled = await crawl(server, subreddit="AITA", sort="new", until="2026-01-01")
    assert ("about 1,000 posts" in crawled.stats["source/AITA/reason"]) == capped


@ensureDeferred
async def test_the_archive_does_not_pass_off_a_front_page_as_empty(serve, crawl):
    server = serve(FakeReddit(posts(3)))
    crawled = await crawl(server, subreddit="popular", route="archive")
    assert (crawled.status, server.seen) == (1, [])


@pytest.mark.parametrize(("counted", "noted"), [(40, True), (2, False)])
@ensureDeferred
async def test_comments_that_the_archive_lacks_are_noted(serve, crawl, counted, noted):
    server = serve(reddit(posts(1, num_comments=counted), comments=2))
    (record,) = (await crawl(server, subreddit="AITA", comments="5", route="archive")).records
    assert ("comments are incomplete" in notes(record)) == noted


@ensureDeferred
async def test_a_hidden_score_behind_a_stub_is_noted(serve, crawl):
    service = reddit(posts(1), comments=2, shown_comments=1)
    service.comments["p0"][1]["score_hidden"] = True
    (record,) = (await crawl(serve(service), post="p0", comments="5")).records
    assert [comment["score"] for comment in record["comments"]] == [5, None]
    assert "score is missing on some comments" in notes(record)


@ensureDeferred
async def test_stubs_that_give_nothing_are_not_opened_to_the_last(serve, crawl):
    nothing = json_reply({"json": {"errors": [], "data": {"things": []}}})
    stubs = always(lambda seen: "morechildren" in seen.path, nothing)
    server = serve(stubs, reddit(posts(1), comments=900, shown_comments=1))
    (record,) = (await crawl(server, post="p0", comments="5")).records
    assert (len(record["comments"]), len(pages(server))) == (1, 4)
    assert "comments are incomplete" in notes(record)
