from datetime import timedelta

import pytest
from pytest_twisted import ensureDeferred

from satirescout.library.library import Library
from satirescout.sources.lemmy.endpoints import Community
from satirescout.sources.lemmy.read import read_saved
from tests.support.scenes import NOW, always, gaps, pages
from tests.support.story_sites import COMMUNITY, STORIES
from tools.standin.lemmy import NO_API, FakeLemmy, post_view
from tools.standin.server import Reply, json_reply

VIEWS = [post_view(n) for n in range(1, 6)]


@pytest.mark.parametrize(
    ("options", "route"),
    [
        ({}, "api"),
        ({"software": "0.18"}, "api"),
        ({"software": "piefed"}, "piefed"),
        ({"robots": NO_API}, "feed"),
    ],
)
@ensureDeferred
async def test_every_route_pages_to_the_same_stories(crawl, serve, options, route):
    server = serve(FakeLemmy(VIEWS, page_size=2, **options))
    result = await crawl(server, "lemmy")
    assert (result.status, result.stats[f"source/{COMMUNITY}/route"]) == (0, route)
    assert [record["story_id"] for record in result.records] == [
        f"lemmy:lemmy.world/post/{n}" for n in range(1, 6)
    ]
    first = result.records[0]
    assert first["content"]["selftext"] == "It bit me on day 1.\n\nShe says that I provoked it."
    assert (first["engagement"]["score"], first["source"]["community"]) == (12, COMMUNITY)
    assert all("satirescout" in seen.agent for seen in server.seen)
    assert any("/api" in seen.path for seen in server.seen) == (route != "feed")


@ensureDeferred
async def test_the_crawl_delay_is_kept(crawl, serve):
    server = serve(FakeLemmy(VIEWS, robots="User-agent: *\nCrawl-delay: 0.4\n"))
    await crawl(server, "lemmy")
    assert (len(server.seen), min(gaps(server.seen)) >= 0.4) == (3, True)


@pytest.mark.parametrize("software", ["0.19", "piefed"])
@ensureDeferred
async def test_drops_cost_no_request_for_comments(crawl, serve, software):
    flags = ("nsfw", "featured_community", "removed", "bot", "ai_generated")
    views = [post_view(n, **{flag: True}) for n, flag in enumerate(flags, 2)] + VIEWS[:1]
    server = serve(FakeLemmy(views, software))
    result = await crawl(server, "lemmy", comments=5)
    reasons = ("nsfw", "pinned", "deleted", "bot", "ai_generated")
    assert [result.stats[f"dropped/{reason}"] for reason in reasons] == [1] * 5
    (record,) = result.records
    assert [(each["comment_id"], each["parent_id"]) for each in record["comments"]] == [
        ("1", None),
        ("3", "1"),
    ]
    assert sum("comment" in seen.path for seen in server.seen) == 1


@ensureDeferred
async def test_a_deleted_post_is_withdrawn_from_the_library(crawl, serve, tmp_path):
    settings = {"SATIRESCOUT_LIBRARY": str(tmp_path / "library.db")}
    await crawl(serve(FakeLemmy(VIEWS[:2])), "lemmy", settings)
    later = settings | {"SATIRESCOUT_NOW": (NOW + timedelta(days=1)).isoformat()}
    await crawl(serve(FakeLemmy([post_view(1, deleted=True, name="", body=None), VIEWS[1]])), "lemmy", later)
    with Library(settings["SATIRESCOUT_LIBRARY"]) as library:
        assert [library.records.holds(f"lemmy:lemmy.world/post/{n}") for n in (1, 2)] == [False, True]


@ensureDeferred
async def test_posts_that_left_the_listing_are_asked_after_in_turn(crawl, serve, library_location):
    settings = {"SATIRESCOUT_LIBRARY": library_location}
    views = [post_view(n, body=STORIES["lemmy"]) for n in range(1, 5)]
    await crawl(serve(FakeLemmy(views)), "lemmy", settings)
    listing = always(lambda seen: "list" in seen.path, json_reply({"posts": views[:1]}))
    server = serve(listing, FakeLemmy([*views[:2], post_view(3, removed=True)]))
    for day in (1, 2):
        later = settings | {"SATIRESCOUT_NOW": (NOW + timedelta(days=day)).isoformat()}
        assert (await crawl(server, "lemmy", later, recheck=2, limit=1)).status == 0
    assert sorted(seen.query["id"] for seen in server.seen if "id" in seen.query) == ["2", "3", "4"]
    with Library(library_location) as library:
        assert [n for n in range(1, 5) if library.records.holds(f"lemmy:lemmy.world/post/{n}")] == [1, 2]


@pytest.mark.parametrize(
    ("reply", "code", "requests"),
    [
        (json_reply({"error": "couldnt_find_community"}, 404), "not_found", 1),
        (json_reply({"error": "instance_is_private"}, 400), "login_wall", 1),
        (json_reply({"error": "rate_limit_error"}, 400), "rate_limited", 4),
        (Reply("slow down", 429), "rate_limited", 4),
        (Reply("<html><title>Just a moment...</title><body>Wait</body></html>", 403), "challenge", 1),
        (Reply("<html>Not Lemmy</html>"), "unrecognised", 3),
    ],
)
@ensureDeferred
async def test_each_refusal_is_named(crawl, serve, reply, code, requests):
    server = serve(always(lambda seen: seen.path != "/robots.txt", reply))
    result = await crawl(server, "lemmy")
    reason = result.stats[f"source/{COMMUNITY}/reason"]
    assert (result.status, reason.partition(":")[0], len(pages(server))) == (1, code, requests)


@ensureDeferred
async def test_an_empty_community_is_read_and_an_unknown_feed_or_a_stuck_cursor_is_not(crawl, serve):
    assert (await crawl(serve(FakeLemmy([])), "lemmy")).status == 0
    unknown = await crawl(serve(FakeLemmy([], robots=NO_API)), "lemmy", community="geese@lemmy.world")
    assert unknown.stats["source/geese@lemmy.world/reason"].startswith("not_found")
    stuck = always(lambda seen: "list" in seen.path, json_reply({"posts": VIEWS, "next_page": "P2"}))
    assert (await crawl(serve(stuck), "lemmy")).stats[f"source/{COMMUNITY}/reason"].startswith("stuck_cursor")


@pytest.mark.parametrize(
    "spelled",
    ["!AITA@Lemmy.World", "https://lemmy.world/c/aita?sort=New", "https://pond.test/c/aita@lemmy.world"],
)
def test_a_community_as_people_paste_it(spelled):
    assert str(Community.parse(spelled)) == "aita@lemmy.world"


def test_real_captures(corpus):
    read = {path.stem: list(read_saved(path, NOW)) for path in (corpus / "stories/lemmy").iterdir()}
    old, entry = read["post_list_018"][0], read["feed_community_2023"][0]
    assert (old.id, old.published_at, old.content.link_post) == (
        "lemmy:lemmy.world/post/2808539",
        "2023-08-07T13:35:18Z",
        True,
    )
    assert (entry.engagement.score, entry.engagement.num_comments, entry.text[:5]) == (501, 2, "Hello")
    assert sorted(each.status for each in read["post_list_019_testserver"]) == ["bot", "live", "live"]
    assert [(each.status, each.origin) for each in read["piefed_post_list_2026"]] == [
        ("bot", "lemmy/microblogs@piefed.social")
    ]
    (thread,) = read["comment_list_018"]
    ids = [each.comment_id for each in thread.comments]
    assert (thread.id, thread.engagement.score, len(ids) > 55) == (old.id, None, True)
    assert not any(each.parent_id in ids[place:] for place, each in enumerate(thread.comments))
