"""Whatever is not read from the corpus is made up."""

import json
from datetime import date, timedelta
from urllib.parse import parse_qs, urlsplit

import pytest

from satirescout.records.raw_trend import RawTrend
from satirescout.sources.exchange import ParseFailure, Refusal, SourceResponse
from satirescout.sources.trends.google import PLATFORM
from satirescout.sources.trends.model import ThemeSearch
from tools.fuzz.route_run import NOW, RouteRun, canned, routes_of
from tools.standin.google import FakeGoogle, Search
from tools.standin.server import Reply

TRENDING, RSS, INTEREST = routes_of(PLATFORM, "trending_now", "rss", "interest")
FOODS = [ThemeSearch(name, name, name) for name in ("pizza", "bagel")]
THEMES = [ThemeSearch(f"theme_{n}", f"phrase {n}", f"tag{n}") for n in range(7)]
WIDGETS = json.dumps({"widgets": [{"id": "TIMESERIES", "request": {}, "token": "t"}]})


@pytest.fixture
def capture(corpus):
    return lambda name: (corpus / "trends/google" / name).read_bytes()


def wire(rows):
    chunk = json.dumps([["wrb.fr", "i0OFE", json.dumps([None, rows])]])
    return f')]}}\'\n\n{len(chunk)}\n{chunk}\n9\n[["e",4]]\n'


def code_of(route, service, **query):
    with pytest.raises(Refusal) as caught:
        RouteRun(route, service).gather(**query)
    return caught.value.code


@pytest.mark.parametrize(
    ("name", "region", "count", "term", "volume"),
    [("US", "US", 15, "sud", 100000), ("SG_24h", "SG", 5, "patrick stewart", 20000)],
)
def test_trending_now_captures(capture, name, region, count, term, volume):
    run = RouteRun(TRENDING, canned(capture(f"trending_now_{name}.txt")))
    found = run.gather(region)
    first = found[0]
    assert (first.name, first.volume, first.unit, first.spike_percent) == (term, volume, "searches", 1000)
    assert [one.source_rank for one in found] == list(range(1, count + 1))
    assert not any(one.weekly_change or one.daily or one.window_count for one in found)
    assert parse_qs(urlsplit(first.source_url).query) == {"q": [term], "geo": [region]}
    call = f'[[["i0OFE","[null,null,\\"{region}\\",0,\\"en\\",168,1]",null,"generic"]]]'
    assert parse_qs(run.requests[0].body.decode()) == {"f.req": [call]}


def test_japanese_rows_keep_their_voicing_marks_and_headlines(capture):
    found = RouteRun(TRENDING, canned(wire(json.loads(capture("trending_now_JP_4h.rows.json"))))).gather("JP")
    assert [one.name for one in found[3:]] == ["sbiホールディングス", "ダウ90000"]
    assert [one.spike_percent for one in found] == [600, 100, 200, 200, 1000]
    assert "700億円" in found[1].context


def test_feed_capture(capture):
    found = RouteRun(RSS, canned(capture("rss_US_2026-11-03.xml"))).gather()
    assert [one.volume for one in found] == [500, 500, 500, 2000, 2000, 500, 500, 500, 500, 2000]
    assert (found[0].name, found[6].name) == ("sc lottery", "partido demócrata")
    assert len({one.source_url for one in found}) == 10
    assert {one.source_rank for one in found} == {None}
    assert "Palmetto Cash 5" in found[0].context


def test_daily_capture(capture):
    answers = canned("", capture("explore_pizza_bagel.txt"), capture("multiline_daily.txt"))
    run = RouteRun(INTEREST, answers)
    found = run.gather(themes=FOODS)
    pizza, bagel = found
    assert pizza.daily == {date(2021, 1, day): value for day, value in enumerate([100, 83, 78, 49, 50], 1)}
    assert list(bagel.daily.values()) == [2, 2, 2, 1, 1]
    assert (pizza.volume, pizza.confidence, bagel.confidence) == (None, "medium", "low")
    asked = parse_qs(urlsplit(run.requests[2].url).query)
    assert (asked["token"], json.loads(asked["req"][0])["resolution"]) == (["REDACTED"], "WEEK")


def test_weekly_capture_is_not_taken_for_days(capture):
    body = capture("multiline_weekly_5y.txt")
    before, last, _partial = (p["value"][0] for p in json.loads(body[5:])["default"]["timelineData"][-3:])
    pizza = RouteRun(INTEREST, canned("", WIDGETS, body)).gather(themes=FOODS)[0]
    assert (last, pizza.weekly_change, pizza.daily) == (65, last / before, {})


def test_captures_that_hold_no_trends(capture):
    page = capture("error_404.html")
    for route in (TRENDING, RSS):
        assert code_of(route, canned(Reply(page, 404))) == "not_found"
        assert code_of(route, canned(page)) == "unrecognised"
    related = canned("", WIDGETS, capture("relatedsearches.txt"))
    assert code_of(INTEREST, related, themes=FOODS) == "unrecognised"


def test_both_lists_give_a_search_the_same_id():
    google = FakeGoogle([Search("Fish & Chips", 5000), Search("elsewhere", region="GB")])
    (listed,), (fed,) = RouteRun(TRENDING, google).gather(), RouteRun(RSS, google).gather()
    assert (listed.trend_id, listed.name, listed.volume) == (fed.trend_id, fed.name, fed.volume)


def test_a_bad_row_spares_the_rest():
    found = RouteRun(
        TRENDING, canned(wire([7, [" ", None, "US"], ["a", None, "FR"], ["b", None, "US"]]))
    ).gather()
    assert [type(one) for one in found] == [ParseFailure, ParseFailure, ParseFailure, RawTrend]
    assert (found[3].volume, found[3].unit) == (None, None)


def test_an_older_feed():
    item = "<item><title>a</title><ht:approx_traffic>500,000+</ht:approx_traffic></item>"
    (good,) = RouteRun(RSS, canned(f'<rss xmlns:ht="urn:old"><channel>{item}</channel></rss>')).gather()
    assert good.volume == 500000


def test_themes_go_five_at_a_time_on_one_visit():
    google = FakeGoogle(
        interest={"phrase 6": [20] * 7 + [60] * 7, "phrase 1": [9] + [0] * 7}, today=NOW.date()
    )
    run = RouteRun(INTEREST, google)
    found = run.gather(themes=THEMES)
    assert (len(run.requests), run.spent) == (5, [(*PLATFORM.allowances, None)])
    assert [one.searched_theme for one in found] == [theme.name for theme in THEMES]
    assert max(found[6].daily.items()) == (NOW.date() - timedelta(1), 60)
    assert not any(one.daily or one.confidence != "low" for one in found[:6])


def test_a_late_refusal_keeps_the_first_themes():
    google = FakeGoogle()
    run = RouteRun(INTEREST, lambda s: Reply("", 429) if "phrase 5" in str(s.query) else google(s))
    found = run.gather(themes=THEMES)
    assert (len(found), run.missed_codes) == (5, [("interest in theme_5, theme_6", "rate_limited")])


def test_no_themes_sends_no_request():
    run = RouteRun(INTEREST, canned())
    assert run.gather() == []
    assert (run.requests, run.spent, len(run.notes)) == ([], [], 1)


@pytest.mark.parametrize(
    ("route", "reply", "code"),
    [
        (TRENDING, "", "empty"),
        (TRENDING, wire([]), "empty"),
        (TRENDING, ')]}\'\n[["wrb.fr","i0OFE",null,null,null,[3]]]', "rejected"),
        (TRENDING, "[" * 100_000, "unrecognised"),
        (RSS, "<rss><channel/></rss>", "empty"),
        (RSS, Reply('<html><form id="captcha-form">', 429), "challenge"),
        (INTEREST, Reply("<html>", 429), "rate_limited"),
    ],
    ids=range(7),
)
def test_refusals(route, reply, code):
    assert code_of(route, canned(reply), themes=FOODS) == code


def test_an_empty_robots_file_is_fine():
    assert RSS.detect_refusal(SourceResponse(b"", "https://trends.google.com/robots.txt")) is None
