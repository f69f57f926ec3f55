import gzip
import json

import pytest

from satirescout.sources.exchange import ParseFailure, Refusal, SourceResponse
from satirescout.sources.trends.model import ThemeSearch
from satirescout.sources.trends.youtube import PLATFORM
from satirescout.sources.trends.youtube.videos import read_video
from tools.fuzz.route_run import RouteRun, canned, routes_of
from tools.standin.youtube import FakeYouTube, Video

CHART, SEARCH = routes_of(PLATFORM, "chart", "search")
THEMES = [ThemeSearch("revenge", "revenge drama", "revengedrama")]
CHANNEL = "UCmadeUpChannel000000001"
MANY = [Video(f"v{n}", f"Revenge drama {n}", 9000 - n, category=(1, 23, 24)[n % 3]) for n in range(360)]


@pytest.fixture
def files(corpus):
    return corpus / "trends" / "youtube"


def test_captured_chart_pages(files):
    def service(seen):
        page = 2 if seen.query.get("pageToken") == "CAUQAA" else 1
        return canned(files / f"api_videos_chart_p{page}.json")(seen)

    rows = RouteRun(CHART, service).gather()
    assert [row.source_rank for row in rows] == [1, 2, 3, 4, 5, 6, 7, 8]
    assert rows[0].name == "GIDDY UP ( OFFICIAL MUSIC VIDEO )"
    assert rows[5].source_url == "https://www.youtube.com/watch?v=MKM90u7pf3U"
    assert rows[5].related_hashtags == ["#JESUSISKING"]
    assert {(row.platform, row.volume, row.unit) for row in rows} == {("youtube", None, None)}
    assert any(note.startswith("views_or_posts") for note in rows[0].notes)


def test_captured_search_then_counts(files):
    run = RouteRun(SEARCH, canned(files / "api_search_p1.json", files / "api_videos_by_id.json"))
    (row,) = run.gather(themes=THEMES, limit=1)
    ids = run.seen[1].query["id"].split(",")
    assert (len(ids), ids[0]) == (25, "gQ_1zX-F_No")
    assert (row.item, row.platform, row.unit) == ("TONiSOZavUQ", "youtube", "views")
    assert row.volume == row.lifetime_count == 2866248
    assert run.spent == [("youtube_searches", None), ("youtube_units", None)]
    assert {quota for quota, _ in run.spent} == set(PLATFORM.allowances)


def test_captured_refusals(files):
    run = RouteRun(CHART, canned(files / "api_error_400_bad_key.json"))
    with pytest.raises(Refusal, match=r"bad_key.*YOUTUBE_API_KEY"):
        run.gather()
    assert len(run.seen) == 1
    nothing = files / "api_videos_unknown_id.json"
    with pytest.raises(Refusal, match=r"^empty"):
        RouteRun(CHART, canned(nothing)).gather()
    with pytest.raises(Refusal, match=r"^empty"):
        RouteRun(SEARCH, canned(files / "api_search_p1.json", nothing)).gather(themes=THEMES)


def test_every_real_title_and_count_is_kept(files):
    series = gzip.decompress((files / "series_mostpopular_US_2025-11-04_to_15.jsonl.gz").read_bytes())
    for real in map(json.loads, series.splitlines()):
        row = read_video({"id": real["videoId"], "snippet": real, "statistics": real}, "US")
        assert (row.name, row.volume) == (real["title"].strip(), real["viewCount"])


@pytest.mark.parametrize(("route", "channels"), [(CHART, []), (SEARCH, [CHANNEL])])
def test_requests_follow_the_spec(corpus, route, channels):
    spec = json.loads((corpus / "trends/spec/youtube_v3.discovery.json").read_bytes())
    run = RouteRun(route, FakeYouTube(MANY))
    run.gather(themes=THEMES, channels=channels, limit=0)
    assert any("pageToken" in seen.query for seen in run.seen)
    for seen in run.seen:
        method = spec["resources"][seen.path.rpartition("/")[2]]["methods"]["list"]
        assert f"https://{seen.host}{seen.path}" == spec["baseUrl"] + method["path"]
        assert seen.method == method["httpMethod"]
        rules = spec["parameters"] | method["parameters"]
        assert {name for name, rule in rules.items() if rule.get("required")} <= set(seen.query) <= set(rules)
        for name, value in seen.query.items():
            assert value in rules[name].get("enum", [value])
            if "maximum" in rules[name]:
                assert int(rules[name]["minimum"]) <= int(value) <= int(rules[name]["maximum"])
        assert set(seen.query["part"].split(",")) <= set(spec["schemas"]["Video"]["properties"])


@pytest.mark.parametrize(
    ("seconds", "vertical", "description", "short"),
    [
        (180, True, "", True),
        (181, True, "#shorts", False),
        (30, False, "#Shorts", True),
        (30, False, "#shortstory", False),
        (0, True, "", False),
    ],
)
def test_shorts_rule(seconds, vertical, description, short):
    (row,) = RouteRun(CHART, FakeYouTube([Video("a", "Title", 5, seconds, vertical, description)])).gather()
    expected = ("youtube_shorts", "shorts/a") if short else ("youtube", "watch?v=a")
    assert (row.platform, row.source_url.removeprefix("https://www.youtube.com/")) == expected


@pytest.mark.parametrize(("limit", "requests", "rows"), [(50, 3, 150), (151, 6, 300), (0, 9, 360)])
def test_charts_are_paged_as_far_as_the_limit_needs(limit, requests, rows):
    run = RouteRun(CHART, FakeYouTube(MANY))
    assert len(run.gather(limit=limit)) == rows
    assert len(run.seen) == len(run.spent) == requests


def test_an_endless_search_stops_and_says_so():
    run = RouteRun(SEARCH, FakeYouTube(MANY))
    assert len(run.gather(themes=THEMES, limit=0)) == 200
    assert "stopped after 4 pages" in run.notes[0]
    assert run.seen[0].query["publishedAfter"] == "2026-03-01T00:00:00Z"


@pytest.mark.parametrize(
    "channel",
    [
        CHANNEL,
        "@MadeUpDramas",
        "madeupdramas",
        "https://www.youtube.com/@madeupdramas/shorts?si=1",
        f"youtube.com/channel/{CHANNEL}",
        "https://m.youtube.com/user/madeupdramas",
    ],
)
def test_channel_forms(channel):
    videos = [Video("other", "Other", 9, channel_id="UC" + "x" * 22, handle="@other"), Video("a", "Ours", 5)]
    assert [row.item for row in RouteRun(SEARCH, FakeYouTube(videos)).gather(channels=[channel])] == ["a"]


def test_a_refused_part_spares_the_rest():
    run = RouteRun(SEARCH, FakeYouTube(MANY), room=3)
    assert len(run.gather(channels=["@nobody", "https://example.com/@a", CHANNEL], themes=THEMES)) == 50
    assert [code for _, code in run.missed_codes] == ["not_found", "bad_channel", "quota_spent"]


@pytest.mark.parametrize(
    ("route", "query"), [(CHART, {"channels": [CHANNEL]}), (SEARCH, {}), (SEARCH, {"themes": THEMES})]
)
def test_nothing_to_request_or_find_is_a_note(route, query):
    run = RouteRun(route, FakeYouTube([Video("a", "Soup", 5)]))
    assert run.gather(**query) == run.missed_codes == []
    assert len(run.notes) == 1


def test_a_bad_row_is_skipped_and_a_strange_page_refused():
    page = {"items": [{"id": "a"}, {"id": "b", "snippet": {"title": "Kept"}}]}
    broken, kept = RouteRun(CHART, canned(page)).gather()[:2]
    assert (broken, kept.source_rank) == (ParseFailure("a YouTube video has no readable id or title"), 2)
    with pytest.raises(Refusal, match="may have changed"):
        RouteRun(CHART, canned({"videos": []})).gather()


def test_recognise():
    body = json.dumps({"error": {"code": 403, "errors": [{"reason": "quotaExceeded"}]}}).encode()
    spent = CHART.detect_refusal(SourceResponse(body, status=403))
    assert (spent.code, spent.retryable) == ("quota_spent", False)
    assert CHART.detect_refusal(SourceResponse(b"")).code == "empty"
    assert CHART.detect_refusal(SourceResponse(b"down", status=503)).code == "server_error"
    assert CHART.detect_refusal(SourceResponse(b"", "https://youtube.googleapis.com/robots.txt")) is None
