import json
from datetime import timedelta

import pytest
from pytest_twisted import ensureDeferred

from tests.support.scenes import NOW, always, gaps, pages, redirect, when
from tools.sample.trend_platforms import KEYS, made_up_platforms
from tools.standin.google import FakeGoogle, Search
from tools.standin.instagram import FakeInstagram
from tools.standin.server import Reply, json_reply
from tools.standin.tiktok import FakeTikTok, TikTokTag
from tools.standin.x import FakeX, XTopic
from tools.standin.youtube import FakeYouTube, Video


def platforms():
    return made_up_platforms(NOW, {"revenge": "revenge drama"})


def statuses(crawled):
    return {name.split("/")[1]: value for name, value in crawled.stats.items() if name.endswith("/status")}


@pytest.fixture
def real_captures(corpus):
    def capture(host, path, name, content_type="application/json"):
        reply = Reply((corpus / "trends" / name).read_bytes(), content_type=content_type)
        return always(lambda seen: seen.host == host and path in seen.path, reply)

    return [
        capture("ads.tiktok.com", "GetHashtagList", "tiktok/hashtag_list_US_7d_2026-11-13.json"),
        capture("trends.google.com", "batchexecute", "google/trending_now_US.txt"),
        capture("trends24.in", "united-states", "x/trends24_japan_2026-10-17.excerpt.html", "text/html"),
        capture("trends.pinterest.com", "top_trends", "pinterest/top_trends_US_growing_2026-07-27.json"),
        always(lambda seen: "latest_available_date" in seen.path, Reply('{"date":"2026-07-27"}')),
    ]


@ensureDeferred
async def test_a_keyless_crawl_of_the_real_captures_earns_its_target(serve, crawl, real_captures):
    crawled = await crawl(serve(*real_captures), "trends", creative_center="true")
    expected = dict.fromkeys(("tiktok", "x", "pinterest", "google"), "ok") | {
        "youtube": "skipped",
        "instagram": "skipped",
    }
    assert (crawled.status, statuses(crawled)) == (0, expected)
    assert "YOUTUBE_API_KEY" in crawled.stats["source/youtube/reason"]
    assert crawled.stats["benchmark/trend/total"] >= 95
    assert crawled.stats["benchmark/trend/dimension/report"] == 10
    assert crawled.stats["benchmark/trend/target_met"] is True


@ensureDeferred
async def test_two_crawls_a_week_apart_give_tiktoks_growth(serve, crawl, tmp_path):
    async def crawl_on(day, posts, **arguments):
        tags = [TikTokTag("big", 9_000_000, 5_000), TikTokTag("madeupdance", 1_000_000, posts)]
        settings = {
            "SATIRESCOUT_LIBRARY": tmp_path / "library.db",
            "SATIRESCOUT_NOW": NOW + timedelta(days=day),
        }
        return await crawl(serve(FakeTikTok(tags)), "trends", settings, platform="tiktok", **arguments)

    (first,) = (await crawl_on(0, 400, limit="1")).records
    assert (first["name"], first["growth_7d"], first["confidence"]) == ("big", None, "low")
    assert any("growth_7d" in note for note in first["notes"])
    assert len((await crawl_on(6.9, 990, only_new="true")).records) == 1
    later = {record["name"]: record for record in (await crawl_on(7, 1000)).records}
    assert (later["madeupdance"]["growth_7d"], later["madeupdance"]["direction"]) == (2.5, "breakout")
    assert (later["big"]["trend_id"], later["big"]["growth_basis"]) == (first["trend_id"], "window_snapshots")


@ensureDeferred
async def test_an_empty_200_fails_its_platform_and_spares_the_rest(serve, crawl):
    empty = always(lambda seen: "top_trends" in seen.path, Reply('{"values": []}'))
    crawled = await crawl(serve(empty, *platforms()), "trends", platform="Pinterest, Google Trends")
    assert (crawled.status, statuses(crawled)) == (3, {"pinterest": "failed", "google": "ok"})


@ensureDeferred
async def test_a_robots_ban_skips_the_platform_and_names_the_key(serve, crawl):
    ban = always(lambda seen: seen.path == "/robots.txt", Reply("User-agent: *\nDisallow: /\n"))
    server = serve(ban, *platforms())
    crawled = await crawl(server, "trends", platform="x")
    assert (crawled.status, statuses(crawled), pages(server)) == (1, {"x": "skipped"}, [])
    assert "X_BEARER_TOKEN" in crawled.stats["source/x/reason"]


@ensureDeferred
async def test_google_falls_back_to_rss_and_limit_holds_for_each_region(serve, crawl):
    google = FakeGoogle([Search(f"made-up search {n}", 1000 * (n + 1)) for n in range(8)])
    server = serve(always(lambda seen: "batchexecute" in seen.path, Reply("gone", 404)), google)
    crawled = await crawl(server, "trends", platform="google", region="us,UK", themes="none", limit="3")
    assert [
        (each["region"], each["rank"], each["views_or_posts"], each["route"]) for each in crawled.records
    ] == [(region, rank, 9000 - 1000 * rank, "rss") for region in ("US", "GB") for rank in (1, 2, 3)]
    assert len({seen.agent for seen in server.seen}) > 1


@ensureDeferred
async def test_paid_requests_to_x_stop_at_the_budget(serve, crawl):
    server = serve(FakeX([XTopic(f"#MadeUp{n}", [10] * 7 + [30] * 7) for n in range(20)]))
    settings = {"X_BEARER_TOKEN": "made-up-x-token", "SATIRESCOUT_X_BUDGET": 4}
    crawled = await crawl(server, "trends", settings, platform="x", themes="none")
    assert (crawled.status, len(server.seen), crawled.stats["quota/x_paid"]) == (0, 4, 4)
    assert [record["growth_7d"] for record in crawled.records].count(3.0) == 3


@ensureDeferred
async def test_instagrams_thirty_hashtags_a_week_hold_across_runs(serve, crawl, tmp_path):
    server = serve(*platforms())
    settings = {**KEYS, "SATIRESCOUT_LIBRARY": tmp_path / "library.db"}
    for batch in "ab":
        tags = ",".join(["werewolfmate", *(f"{batch}{n}" for n in range(20))])
        await crawl(server, "trends", settings, platform="instagram", themes="none", hashtag=tags)
    assert len({seen.query["q"] for seen in server.seen if "q" in seen.query}) == 30


def test_keys_in_urls_reach_no_log_record_or_recording_and_the_replay_needs_none(command, serve, tmp_path):
    settings = {"SATIRESCOUT_RECORD": "run.har", "SATIRESCOUT_STATS_FILE": "stats.json", "LOG_LEVEL": "DEBUG"}
    words = ("crawl", "trends", "-aplatform=youtube,instagram")
    failing = always(lambda seen: "mafia" in seen.query.get("q", ""), Reply("busy", 503))
    live = command(
        "satirescout",
        *words,
        "-Olive.jsonl",
        server=serve(failing, *platforms()),
        env=KEYS,
        settings=settings,
    )
    written = live.stderr + "".join(path.read_text("utf-8") for path in tmp_path.iterdir())
    assert "Retrying <GET" in written
    assert not [key for key in KEYS.values() if key in written]
    command("satirescout", *words, "-Oagain.jsonl", settings={"SATIRESCOUT_REPLAY": "run.har"})
    live, again = (
        sorted((tmp_path / name).read_text("utf-8").splitlines()) for name in ("live.jsonl", "again.jsonl")
    )
    assert live == again != []


def test_the_sample_has_growth_and_stays_out_of_the_default_library(command, tmp_path):
    env = {"SATIRESCOUT_LIBRARY": "", "XDG_DATA_HOME": str(tmp_path / "data"), "SATIRESCOUT_REPLAY": "sample"}
    assert command("satirescout", "crawl", "trends", "-Otrends.json", env=env).returncode == 0
    bases = {record["growth_basis"] for record in json.loads((tmp_path / "trends.json").read_text("utf-8"))}
    assert bases >= {"window_snapshots", "counter_snapshots", "daily_series", "source_change"}
    assert not (tmp_path / "data").exists()
    assert "Made-up sample" in command("satirescout", "report", "trends.json").stdout


def test_report_of_the_latest_run_names_the_sources_that_failed(command, serve, tmp_path):
    env = {"SATIRESCOUT_LIBRARY": str(tmp_path / "library.db")}
    assert "no trend run yet" in command("satirescout", "report", env=env).stderr
    server = serve(always(lambda seen: seen.host == "trends24.in", Reply("down", 500)), *platforms())
    command("satirescout", "crawl", "trends", "-aplatform=x,pinterest", server=server, env=env)
    markdown = command("satirescout", "report", env=env).stdout
    assert "**x** (failed)" in markdown
    assert "## Pinterest" in markdown
    assert len(json.loads(command("satirescout", "report", "--json", env=env).stdout)) == 4


def test_analyze_themes_knows_a_teams_own(command, tmp_path):
    (tmp_path / "team.toml").write_text('[[themes]]\nname = "body_swap"\nphrases = ["swapped bodies"]\n')
    (tmp_path / "in.txt").write_text("We swapped bodies\nVampire prank, gone wrong\n#werewolfmate\n")
    result = command("satirescout", "analyze", "themes", "in.txt", env={"SATIRESCOUT_CONFIG": "team.toml"})
    assert [json.loads(line)["themes"] for line in result.stdout.splitlines()] == [
        ["body_swap"],
        [],
        ["werewolf_mate"],
    ]


X_KEY = {"X_BEARER_TOKEN": "made-up-x-token"}


def names(crawled):
    return [record["name"] for record in crawled.records]


def youtube():
    small = {"channel_id": "UCmadeUpChannel000000002", "handle": "@small"}
    both = [Video(f"big{n}", f"revenge drama, werewolf mate drama {n}", 9000 + n) for n in range(4)]
    return FakeYouTube([*both, Video("small", "A quiet day", 3, **small)])


@ensureDeferred
async def test_a_named_hashtag_or_channel_is_not_cut_by_limit(serve, crawl):
    topics = [XTopic(f"#MadeUp{n}", [10] * 7 + [30] * 7) for n in range(5)]
    x = FakeX([*topics, XTopic("#tiny", [1] * 14, trending=False)])
    server, keys = serve(x, youtube(), *platforms()), KEYS | X_KEY
    on_x = await crawl(server, "trends", keys, platform="x", themes="none", hashtag="tiny", limit="2")
    assert names(on_x) == ["#MadeUp0", "#tiny"]
    tag = await crawl(server, "trends", keys, platform="instagram", hashtag="shortdrama", limit="1")
    assert names(tag) == ["shortdrama"]
    channels = "@madeupdramas,@small"
    videos = await crawl(server, "trends", keys, platform="youtube", channel=channels, limit="2")
    assert names(videos) == ["revenge drama, werewolf mate drama 3", "A quiet day"]


@ensureDeferred
async def test_only_new_ranks_from_one_and_keeps_the_themes_places(serve, crawl, tmp_path):
    tags = [TikTokTag(name, 9000 - n, 90 - n) for n, name in enumerate(["old", "big", "werewolfmate"])]
    more = [TikTokTag("middling", 8999, 89, entertainment=True)]
    settings = {"SATIRESCOUT_LIBRARY": tmp_path / "library.db"}
    await crawl(serve(FakeTikTok(tags[:1])), "trends", settings, platform="tiktok")
    server = serve(FakeTikTok(tags + more))
    crawled = await crawl(server, "trends", settings, platform="tiktok", only_new="true", limit="2")
    assert [(each["name"], each["rank"]) for each in crawled.records] == [("big", 1), ("werewolfmate", 2)]
    assert crawled.stats["dropped/seen"] == 1


def test_report_after_a_run_that_kept_nothing_shows_the_earlier_run(command, serve, tmp_path):
    env = {"SATIRESCOUT_LIBRARY": str(tmp_path / "library.db")}
    server = serve(always(lambda seen: seen.host == "trends24.in", Reply("down", 500)), *platforms())
    command("satirescout", "crawl", "trends", "-aplatform=pinterest", server=server, env=env)
    next_day = {"SATIRESCOUT_NOW": (NOW + timedelta(days=1)).isoformat()}
    command("satirescout", "crawl", "trends", "-aplatform=x", server=server, env=env | next_day)
    markdown = command("satirescout", "report", env=env).stdout
    day = json.loads(command("satirescout", "report", "--json", env=env).stdout)[0]["crawl_time"][:10]
    assert f"an earlier run, of {day}" in markdown.replace("\\", "")
    assert "**x** (failed)" in markdown
    assert "## Pinterest" in markdown


@ensureDeferred
async def test_retries_count_against_the_budget_for_x(serve, crawl):
    busy = always(lambda seen: "counts" in seen.path, Reply("busy", 503))
    server = serve(busy, FakeX([XTopic("#MadeUp", [1] * 14)]))
    crawled = await crawl(server, "trends", X_KEY | {"SATIRESCOUT_X_BUDGET": 3}, platform="x", themes="none")
    assert (len(server.seen), crawled.stats["quota/x_paid"], names(crawled)) == (3, 3, ["#MadeUp"])
    assert "not sent again" in crawled.stats["source/x/reason"]


@pytest.mark.parametrize(("platform", "most"), [("youtube", "3"), ("all", "14")])
@ensureDeferred
async def test_stopping_at_max_requests_fails_no_platform(serve, crawl, platform, most):
    crawled = await crawl(
        serve(*platforms()), "trends", KEYS, platform=platform, region="US,GB", max_requests=most
    )
    assert (crawled.status, "failed" in statuses(crawled).values()) == (0, False)
    assert crawled.records
    assert f"cut at {most} requests" in crawled.stats["source/youtube/reason"]


@ensureDeferred
async def test_a_video_that_two_searches_find_is_fetched_once(serve, crawl):
    server = serve(youtube())
    crawled = await crawl(server, "trends", KEYS, platform="youtube", themes="revenge,werewolf_mate")
    fetched = [video for seen in server.seen if "id" in seen.query for video in seen.query["id"].split(",")]
    assert sorted(fetched) == [f"big{n}" for n in range(4)]
    assert "no short video" not in crawled.stats["source/youtube/reason"]


@pytest.mark.parametrize(("arguments", "searches"), [({}, 0), ({"themes": "revenge"}, 1)])
@ensureDeferred
async def test_a_channel_is_searched_alone_unless_themes_are_named(serve, crawl, arguments, searches):
    server = serve(youtube())
    crawled = await crawl(server, "trends", KEYS, platform="youtube", channel="@small", **arguments)
    assert sum("q" in seen.query for seen in server.seen) == searches
    assert "A quiet day" in names(crawled)


@ensureDeferred
async def test_one_note_says_why_growth_is_null(serve, crawl):
    settings = KEYS | X_KEY | {"SATIRESCOUT_X_BUDGET": 1}
    crawled = await crawl(serve(*platforms()), "trends", settings, platform="x,google,instagram")
    unknown = [record for record in crawled.records if record["growth_7d"] is None]
    assert {sum("growth_7d" in note for note in record["notes"]) for record in unknown} == {1}


@pytest.mark.parametrize(("budget", "first"), [(0, "trends24"), (2, "api")])
@ensureDeferred
async def test_a_region_that_the_budget_for_x_does_not_reach_is_read_from_the_mirror(
    serve, crawl, budget, first
):
    server, settings = serve(FakeX([XTopic("#MadeUp", [1] * 14)])), X_KEY | {"SATIRESCOUT_X_BUDGET": budget}
    crawled = await crawl(server, "trends", settings, platform="x", region="US,JP", themes="none")
    assert [(each["region"], each["route"]) for each in crawled.records] == [
        ("US", first),
        ("JP", "trends24"),
    ]
    assert (crawled.status, sum(seen.host == "api.x.com" for seen in server.seen)) == (0, budget)


@ensureDeferred
async def test_the_mirrors_world_list_is_not_taken_for_a_regions(serve, crawl):
    server = serve(always(lambda seen: seen.path == "/japan/", redirect("/")), FakeX([XTopic("#MadeUp")]))
    crawled = await crawl(server, "trends", platform="x", region="JP")
    assert (crawled.status, crawled.records) == (1, [])


@ensureDeferred
async def test_a_trending_feed_that_breaks_off_keeps_its_whole_items_and_exits_3(serve, crawl):
    torn = always(
        lambda seen: "rss" in seen.path, Reply("<rss><channel><item><title>goose</title></item><item>")
    )
    crawled = await crawl(serve(torn), "trends", platform="google", themes="none")
    assert (crawled.status, names(crawled)) == (3, ["goose"])


@pytest.mark.parametrize(
    "named",
    [
        {"platform": "youtube", "channel": "@small,@nobody"},
        {"platform": "youtube", "channel": "@small,UCmadeUpNobody0000000001"},
        {"platform": "instagram", "hashtag": "shortdrama,nobody"},
        {"platform": "x", "hashtag": "nobody"},
    ],
    ids=range(4),
)
@ensureDeferred
async def test_a_named_channel_or_hashtag_that_gives_nothing_exits_3_with_the_rest(serve, crawl, named):
    rejected = always(lambda seen: seen.query.get("query") == "#nobody", Reply("{}", 400))
    server = serve(rejected, youtube(), *platforms())
    crawled = await crawl(server, "trends", KEYS | X_KEY, themes="none", **named)
    assert (crawled.status, bool(crawled.records)) == (3, True)
    assert "nobody" in crawled.outcome.sources[0].failure.lower()


@pytest.mark.parametrize(("wait", "route", "requests_sent"), [(1, "api", 3), (900, "trends24", 1)])
@ensureDeferred
async def test_x_is_left_alone_until_its_rate_limit_resets(serve, crawl, wait, route, requests_sent):
    headers = {"Date": f"{NOW:%a, %d %b %Y %T} GMT", "x-rate-limit-reset": str(int(NOW.timestamp()) + wait)}
    busy = when(lambda seen: "woeid" in seen.path, Reply("{}", 429, headers))
    server = serve(busy, FakeX([XTopic("#MadeUp", [1] * 14)]))
    crawled = await crawl(server, "trends", X_KEY, platform="x", themes="none")
    asked = [seen for seen in server.seen if seen.host == "api.x.com"]
    assert ([record["route"] for record in crawled.records], len(asked)) == ([route], requests_sent)
    assert all(gap >= wait for gap in gaps(asked)[:1])


REGIONS = "US,GB,CA,AU,JP"


def is_google_visit(seen):
    return (seen.host, seen.path) == ("trends.google.com", "/")


def is_explore(seen):
    return seen.path.endswith("/explore")


@ensureDeferred
async def test_one_visit_to_google_serves_every_region_and_other_retries_are_no_visits(serve, crawl):
    server = serve(when(is_explore, *[Reply("", 503)] * 3), *platforms())
    crawled = await crawl(server, "trends", platform="google", region=REGIONS, themes="revenge")
    assert sum(map(is_google_visit, server.seen)) == crawled.stats["quota/google_visits"] == 1
    assert sum(seen.path.endswith("/multiline") for seen in server.seen) == 5


@pytest.mark.parametrize(
    ("is_refused", "status"),
    [
        (is_google_visit, 429),
        (is_google_visit, 503),
        (is_explore, 429),
        (lambda seen: is_explore(seen) and seen.query["req"].count("keyword") == 1, 429),
    ],
    ids=["visit", "broken visit", "first themes", "last theme"],
)
@ensureDeferred
async def test_google_is_not_asked_again_for_each_region_once_it_says_stop(serve, crawl, is_refused, status):
    server = serve(always(is_refused, Reply("", status)), *platforms())
    crawled = await crawl(server, "trends", platform="google", region=REGIONS)
    assert sum(map(is_refused, server.seen)) == 4
    assert sum(map(is_google_visit, server.seen)) == crawled.stats["quota/google_visits"]
    assert str(status) in crawled.stats["source/google/reason"]


@ensureDeferred
async def test_a_retried_search_counts_against_youtubes_quota(serve, crawl):
    server = serve(when(lambda seen: "q" in seen.query, *[Reply("", 503)] * 2), youtube())
    crawled = await crawl(server, "trends", KEYS, platform="youtube", themes="revenge")
    assert crawled.stats["quota/youtube_searches"] == sum("q" in seen.query for seen in server.seen) == 3


@pytest.mark.parametrize(
    ("arguments", "is_asked"),
    [
        ({}, False),
        ({"platform": "all"}, False),
        ({"platform": "TikTok,x", "creative_center": "false"}, False),
        ({"platform": "TikTok,x"}, True),
        ({"creative_center": "true"}, True),
    ],
)
@ensureDeferred
async def test_tiktoks_creative_center_is_opt_in(serve, crawl, arguments, is_asked):
    server = serve(*platforms())
    crawled = await crawl(server, "trends", themes="none", **arguments)
    assert (crawled.status, any(seen.host == "ads.tiktok.com" for seen in server.seen)) == (0, is_asked)
    assert "forbidding automated use" in crawled.stats["source/tiktok/reason"]


@pytest.mark.parametrize(
    ("limit", "requests_sent", "code"), [("day", 1, "quota_spent"), ("minute", 24, "rate_limited")]
)
@ensureDeferred
async def test_youtubes_daily_limit_on_searches_is_a_spent_quota(serve, crawl, limit, requests_sent, code):
    message = f"Quota exceeded for quota metric 'Search Queries' and limit 'Search Queries per {limit}'"
    error = {"code": 429, "message": message, "errors": [{"reason": "rateLimitExceeded"}]}
    server = serve(always(lambda seen: "q" in seen.query, json_reply({"error": error}, 429)), youtube())
    crawled = await crawl(server, "trends", KEYS, platform="youtube")
    assert sum("q" in seen.query for seen in server.seen) == requests_sent
    assert code in crawled.stats["source/youtube/reason"]


@ensureDeferred
async def test_googles_cap_holds_across_the_runs_of_an_hour(serve, crawl, tmp_path):
    server, counts = serve(*platforms()), []
    for minutes in (0, 10, 20, 30, 40, 61):
        settings = {
            "SATIRESCOUT_LIBRARY": tmp_path / "l.db",
            "SATIRESCOUT_NOW": NOW + timedelta(minutes=minutes),
        }
        await crawl(server, "trends", settings, platform="google", themes="revenge", limit="1")
        counts.append(sum(map(is_google_visit, server.seen)))
    assert counts == [1, 2, 3, 4, 4, 5]


MUSIC_KEYS = {
    "TIKTOK_ACCOUNT_TOKEN": "made-up-tiktok-account-token",
    "TIKTOK_BUSINESS_ID": "made-up-business",
}
AUDIO = {"platform": "tiktok,instagram", "themes": "none", "creative_center": "false"}
SOUND_KEYS = MUSIC_KEYS | {name: key for name, key in KEYS.items() if name.startswith("INSTAGRAM")}


@ensureDeferred
async def test_trending_audio_has_ranks_and_no_invented_counts(serve, crawl):
    server = serve(FakeTikTok(tracks=["Zither Days", "Alto Nights"]), FakeInstagram([]))
    crawled = await crawl(server, "trends", SOUND_KEYS, **AUDIO)
    assert sorted((each["platform"], each["rank"], each["name"]) for each in crawled.records)[2:] == [
        ("tiktok", 1, "Zither Days · The Made-ups"),
        ("tiktok", 2, "Alto Nights · The Made-ups"),
    ]
    figures = {(each["content_type"], each["views_or_posts"], each["growth_7d"]) for each in crawled.records}
    assert (crawled.status, len(crawled.records), figures) == (0, 4, {("audio", None, None)})
    assert crawled.stats["benchmark/trend/dimension/sources"] == 10


@pytest.mark.parametrize(
    ("platform", "answer", "words"),
    [
        ("tiktok", {"code": 40105, "message": "Unknown token"}, ("bad_key", "TIKTOK_ACCOUNT_TOKEN")),
        ("tiktok", {"code": 0, "data": {"list": []}}, ("empty", "music chart")),
        ("tiktok", {"code": 0, "data": {"list": [{"id": 1}]}}, ("unrecognised", "no id or name")),
        ("instagram", {"error": {"code": 10}}, ("no_permission", "instagram_content_publish")),
        ("instagram", {"audio": []}, ("empty", "trending")),
        ("instagram", {"data": []}, ("unrecognised", "Instagram")),
    ],
    ids=range(6),
)
@ensureDeferred
async def test_each_refusal_of_an_audio_route_is_named(serve, crawl, platform, answer, words):
    server = serve(always(lambda seen: True, json_reply(answer)))
    crawled = await crawl(server, "trends", SOUND_KEYS, **AUDIO | {"platform": platform})
    assert crawled.status == 1
    assert all(word in crawled.outcome.sources[0].failure for word in words)
