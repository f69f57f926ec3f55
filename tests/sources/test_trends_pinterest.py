"""Whatever is not read from the corpus is made up."""

import json
from urllib.parse import parse_qs, urlsplit

import pytest

from satirescout.sources.exchange import ParseFailure, Refusal, SourceResponse
from satirescout.sources.trends.model import ThemeSearch
from satirescout.sources.trends.pinterest import PLATFORM
from tools.fuzz.route_run import RouteRun, canned, routes_of
from tools.standin.pinterest import FakePinterest, PinKeyword
from tools.standin.server import Reply

API, SITE = routes_of(PLATFORM, "api", "site")
KEYS = {"PINTEREST_ACCESS_TOKEN": FakePinterest.token}
THEMES = [ThemeSearch("mafia_romance", "mafia romance", "m"), ThemeSearch("revenge", "revenge drama", "r")]
DATE = '{"date": "2026-07-27"}'
both_routes = pytest.mark.parametrize("route", [API, SITE], ids=["api", "site"])


@pytest.fixture
def spec(corpus):
    return json.loads((corpus / "trends/spec/pinterest_v5_trends.openapi.json").read_bytes())


@pytest.mark.parametrize(
    ("day", "first", "changes", "capped"),
    [
        ("2026-07-20", "yellow deltarune", [1.3, 101.01, 101.01, 1.05], [2, 3]),
        ("2026-07-27", "animal katseye", [61, 0.93, 11, 3], []),
    ],
)
def test_site_captures(corpus, day, first, changes, capped):
    body = (corpus / f"trends/pinterest/top_trends_US_growing_{day}.json").read_bytes()
    run = RouteRun(SITE, canned(json.dumps({"date": day}), body))
    found = run.gather()
    assert found[0].name == first
    assert [one.source_rank for one in found] == list(range(1, 51))
    assert [one.weekly_change for one in found[:4]] == changes
    assert [one.source_rank for one in found if "lower bound" in str(one.notes)] == capped
    assert {(one.volume, one.window_count) for one in found} == {(None, None)}
    assert run.requests[1].url.endswith(
        f"US&endDate={day}&trendsPreset=3&lookbackWindow=3&numTermsToReturn=50"
    )


def test_api_requests_follow_the_spec(spec):
    ((template, methods),) = spec["paths"].items()
    shared, schemas = spec["components"]["parameters"], spec["components"]["schemas"]
    declared = [shared.get(p.get("$ref", "").split("/")[-1], p) for p in methods["get"]["parameters"]]
    allowed = {p["name"]: p["schema"] for p in declared if p["in"] == "query"}
    markets = schemas["TrendsSupportedRegion"]["enum"]
    assert API.regions == {country for market in markets for country in market.split("+")}
    for region in API.regions:
        addresses = {
            spec["servers"][0]["url"] + template.format(region=market, trend_type=kind)
            for market in markets
            for kind in schemas["TrendType"]["enum"]
            if region in market.split("+")
        }
        run = RouteRun(API, FakePinterest([PinKeyword("a")]))
        run.gather(region, keys=KEYS, themes=THEMES, limit=0)
        for sent_request in run.requests:
            address, _, query = sent_request.url.partition("?")
            assert address in addresses
            assert sent_request.method.lower() in methods
            assert parse_qs(query).keys() <= allowed.keys()
            assert parse_qs(query)["limit"] == [str(allowed["limit"]["maximum"])]
        assert parse_qs(query)["include_keywords"] == ["mafia romance", "revenge drama"]


def test_the_example_of_the_spec(spec):
    row = spec["components"]["schemas"]["TrendingKeywordsResponse"]["properties"]["trends"]["items"]
    example = {name: field.get("example") for name, field in row["properties"].items()}
    (one,) = RouteRun(API, canned(json.dumps({"trends": [example]}))).gather(keys=KEYS)
    assert (one.name, one.weekly_change, one.volume, one.daily) == (
        "couples halloween costumes",
        1.5,
        None,
        {},
    )


@both_routes
def test_general_list_and_theme_keywords(route):
    rows = [PinKeyword("oak shelf", 100), PinKeyword(" "), PinKeyword("tin roof", 20000)]
    rows += [PinKeyword("oak shelf", by_theme=True), PinKeyword("Mafia Romance", -25, by_theme=True)]
    records, blank, roof, mafia = RouteRun(route, FakePinterest(rows)).gather("GB", keys=KEYS, themes=THEMES)
    assert (records.weekly_change, records.region, type(blank)) == (2, "GB", ParseFailure)
    assert parse_qs(urlsplit(records.source_url).query) == {"terms": ["oak shelf"], "country": ["GB+IE"]}
    assert "GB+IE" in str(records.notes)
    assert "lower bound" in str(roof.notes)
    assert (mafia.weekly_change, mafia.source_rank, mafia.searched_theme) == (0.75, None, "mafia_romance")


@both_routes
def test_theme_keywords_never_cost_the_general_list(route):
    fake = FakePinterest([PinKeyword("oak shelf")])
    run = RouteRun(route, fake)
    found = run.gather(keys=KEYS, themes=THEMES)
    assert (len(found), run.missed_codes, len(run.notes)) == (1, [], 1)
    run = RouteRun(route, lambda s: Reply("", 500) if "drama" in str(s.query) else fake(s))
    found = run.gather(keys=KEYS, themes=THEMES)
    assert (len(found), run.missed_codes) == (1, [("theme keywords", "server_error")])


def test_site_rows_are_ranked_by_reverse_rank_and_may_lack_a_change():
    rows = [{"term": "b", "reverseRank": 1, "wow_change": None}, {"term": "a", "reverseRank": 2}]
    found = RouteRun(SITE, canned(DATE, json.dumps({"values": rows}))).gather()
    assert [(one.name, one.source_rank, one.weekly_change) for one in found] == [
        ("a", 1, None),
        ("b", 2, None),
    ]


@pytest.mark.parametrize(
    ("route", "service", "code"),
    [
        (API, FakePinterest(token="another"), "bad_key"),
        (API, FakePinterest(), "empty"),
        (API, canned('{"code": 1, "message": "no"}'), "rejected"),
        (API, canned("{}"), "unrecognised"),
        (SITE, FakePinterest(), "empty"),
        (SITE, canned(""), "empty"),
        (SITE, canned(Reply("", 403)), "login_required"),
        (SITE, canned(DATE, Reply("", 400)), "rejected"),
        (SITE, canned('{"date": "soon"}'), "unrecognised"),
        (SITE, canned(DATE, '{"values": [{"phrase": "a"}]}'), "unrecognised"),
        (SITE, canned("<title>Just a moment...</title>"), "challenge"),
    ],
)
def test_refusals_that_a_retry_cannot_fix(route, service, code):
    with pytest.raises(Refusal) as caught:
        RouteRun(route, service).gather(keys=KEYS)
    assert (caught.value.code, caught.value.retryable) == (code, False)
    if code in ("bad_key", "login_required"):
        assert "PINTEREST_ACCESS_TOKEN" in caught.value.advice


@both_routes
def test_an_empty_robots_file_is_fine(route):
    assert route.detect_refusal(SourceResponse(b"", "https://trends.pinterest.com/robots.txt")) is None
