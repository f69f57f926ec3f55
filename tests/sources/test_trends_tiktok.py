import json
from datetime import timedelta

import pytest

from satirescout.sources.exchange import ParseFailure, Refusal, SourceResponse
from satirescout.sources.trends.tiktok import PLATFORM
from tests.sources.openapi import assert_follows_spec
from tools.fuzz.route_run import NOW, RouteRun, routes_of
from tools.standin.server import Reply, json_reply
from tools.standin.tiktok import FakeTikTok, TikTokTag, TikTokVideo

BUSINESS, CENTER, VIDEOS = routes_of(PLATFORM, "business_api", "creative_center", "creative_center_videos")
TODAY = NOW.date()
KEYS = {"TIKTOK_ACCESS_TOKEN": FakeTikTok.token, "TIKTOK_ADVERTISER_ID": "42"}
HISTORY = {TODAY - timedelta(back): None if back == 15 else 2000 + back for back in range(16)}
FAKE = FakeTikTok(
    [
        TikTokTag("AlphaMate", 900, 90, entertainment=True, daily=HISTORY),
        TikTokTag("soup", 800, 80),
        TikTokTag("rain", 700, 70),
        TikTokTag("短剧", 600, 60, entertainment=True),
    ],
    [TikTokVideo("7400000000000000001", "Part 2 </script> #Drama #drama #ceo", 5000)],
)


def test_the_captured_hashtag_list(corpus):
    body = (corpus / "trends/tiktok/hashtag_list_US_7d_2026-11-13.json").read_bytes()
    run = RouteRun(CENTER, lambda seen: Reply(body))
    found = run.gather()
    assert [(tag.name, tag.source_rank, tag.volume, tag.window_count) for tag in found] == [
        ("veteransday", 1, 68790053, 63021),
        ("mymoonmyman", 2, 43857081, 19837),
        ("piratetoken", 3, 428310388, 59086),
    ]
    assert all(tag.unit == "views" and not tag.daily and tag.weekly_change is None for tag in found)
    assert found[0].source_url == "https://www.tiktok.com/tag/veteransday"
    assert "ends the week higher" in found[0].notes[-1]
    assert json.loads(run.seen[0].body) == {"timeRange": 7, "countryCode": "US", "page": 1, "limit": 20}


@pytest.mark.parametrize("route", [CENTER, VIDEOS])
def test_the_captured_empty_loader_is_refused(corpus, route):
    body = (corpus / "trends/tiktok/page_loader_empty_2026-11-13.json").read_bytes()
    with pytest.raises(Refusal, match=r"^empty"):
        RouteRun(route, lambda seen: Reply(body)).gather(keys=KEYS)


def test_the_entertainment_list_adds_its_own_tags_without_a_rank():
    found = RouteRun(CENTER, FAKE).gather()
    assert [(tag.name, tag.source_rank) for tag in found] == [
        ("AlphaMate", 1),
        ("soup", 2),
        ("rain", 3),
        ("短剧", None),
    ]


def test_a_refused_entertainment_list_spares_the_general_one():
    run = RouteRun(CENTER, lambda seen: Reply("", 500) if b"industryID" in seen.body else FAKE(seen))
    found = run.gather()
    assert len(found) == 3
    assert run.missed_codes == [("entertainment hashtags", "server_error")]


def test_a_bad_row_is_broken_and_a_bad_number_is_null():
    rows = [{"vv": 1}, {"hashtagName": "a", "vv": 12, "publishCnt": 3}, {"hashtagName": "b", "vv": "-1"}]
    broken, whole, gappy = RouteRun(CENTER, lambda seen: json_reply({"items": rows})).gather()[:3]
    assert isinstance(broken, ParseFailure)
    assert (whole.volume, whole.window_count) == (12, 3)
    assert (gappy.volume, gappy.unit) == (None, None)


def test_the_business_api_gives_whole_known_days_under_the_same_id():
    tag = RouteRun(BUSINESS, FAKE).gather(keys=KEYS)[0]
    assert tag.daily == {TODAY - timedelta(back): 2000 + back for back in range(1, 15)}
    assert (tag.name, tag.volume, tag.source_rank) == ("AlphaMate", 900, 1)
    assert tag.trend_id == RouteRun(CENTER, FAKE).gather()[0].trend_id


def test_the_business_request_follows_the_spec(corpus):
    run = RouteRun(BUSINESS, FAKE)
    run.gather(keys=KEYS)
    (seen,) = run.seen
    spec = corpus / "trends/spec/tiktok_business_trending_list.openapi.json"
    assert_follows_spec(seen, spec, seen.path.removeprefix("/open_api/v1.3"))
    assert FAKE.token not in seen.query.values()


def test_a_bad_token_names_its_setting():
    with pytest.raises(Refusal, match=r"^bad_key.*TIKTOK_ACCESS_TOKEN") as caught:
        RouteRun(BUSINESS, FakeTikTok(token="another")).gather(keys=KEYS)
    assert not caught.value.retryable


def test_videos_come_from_the_page_data():
    (video,) = RouteRun(VIDEOS, FAKE).gather()
    assert video.source_url == "https://www.tiktok.com/@madeupcreator/video/7400000000000000001"
    assert (video.volume, video.related_hashtags, video.confidence) == (5000, ["#Drama", "#ceo"], "low")


@pytest.mark.parametrize(
    ("route", "service", "code"),
    [
        (VIDEOS, FakeTikTok(), "empty"),
        (CENTER, FakeTikTok(), "empty"),
        (BUSINESS, FakeTikTok(), "empty"),
        (VIDEOS, lambda seen: Reply("<html><div id=root></div></html>"), "empty"),
        (CENTER, lambda seen: Reply(""), "empty"),
        (CENTER, lambda seen: Reply("<html><title>Just a moment...</title></html>"), "challenge"),
        (CENTER, lambda seen: json_reply({"code": 40101, "msg": "no permission"}), "login_wall"),
        (CENTER, lambda seen: json_reply({"BaseResp": {"StatusCode": 38001001}}), "login_wall"),
        (CENTER, lambda seen: json_reply({"BaseResp": {"StatusCode": 7}}), "rejected"),
        (CENTER, lambda seen: json_reply({"rows": []}), "unrecognised"),
        (BUSINESS, lambda seen: json_reply({"code": 40100}), "rate_limited"),
        (BUSINESS, lambda seen: json_reply({"code": 50002}), "server_error"),
        (BUSINESS, lambda seen: json_reply({"code": 40002}), "rejected"),
    ],
)
def test_refusals(route, service, code):
    with pytest.raises(Refusal, match=f"^{code}"):
        RouteRun(route, service).gather(keys=KEYS)


@pytest.mark.parametrize("route", [BUSINESS, CENTER, VIDEOS])
def test_an_empty_robots_file_is_no_refusal(route):
    assert route.detect_refusal(SourceResponse(b"", "https://ads.tiktok.com/robots.txt")) is None
