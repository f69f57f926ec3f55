import json

import pytest

from satirescout.sources.exchange import ParseFailure, Refusal, SourceResponse
from satirescout.sources.trends.instagram import PLATFORM
from satirescout.sources.trends.model import ThemeSearch
from tools.fuzz.route_run import RouteRun, canned, routes_of
from tools.standin.instagram import FakeInstagram, Post

(ROUTE,) = routes_of(PLATFORM, "hashtag_search")
FOUND = {"data": [{"id": "17"}]}
MANY = [Post(f"C{n}", f"Part {n} #drama") for n in range(60)]


def test_captures(corpus):
    files = corpus / "trends/instagram"
    run = RouteRun(ROUTE, canned(files / "hashtag_search.json", files / "top_media_p1.json"))
    (row,) = run.gather(hashtags=["#Developers"])
    assert (row.platform, row.region, row.name) == ("instagram", "UNKNOWN", "developers")
    assert (row.volume, row.weekly_change, row.confidence) == (None, None, "low")
    assert row.source_url == "https://www.instagram.com/explore/tags/developers/"
    posts = json.loads((files / "top_media_p1.json").read_bytes())["data"]
    # A tag ends at an emoji, so the capture's "#kerala🌴" counts as "#kerala".
    written = {tag.lower().rstrip("🌴") for post in posts for tag in post.get("caption", "").split()}
    assert sorted(tag.lower() for tag in row.related_hashtags) == sorted(written)
    assert row.related_hashtags[0] == "#love"
    pages = [(seen.path, seen.query.get("after")) for seen in run.seen[1:]]
    assert pages == [("/v25.0/17841562426109234/top_media", after) for after in (None, "after")]
    with pytest.raises(Refusal, match=r"no_permission.*INSTAGRAM_ACCESS_TOKEN"):
        RouteRun(ROUTE, canned(files / "graph_error_100.json")).gather(hashtags=["a"])


def test_top_media_request_follows_the_spec(corpus):
    spec = json.loads((corpus / "trends/spec/instagram_v25_hashtag_and_media.json").read_bytes())
    run = RouteRun(ROUTE, FakeInstagram(MANY))
    run.gather(hashtags=["drama"])
    seen = run.seen[1]
    (edge,) = [
        api for api in spec["ShadowIGHashtag"]["apis"] if api.get("endpoint") == seen.path.split("/")[3]
    ]
    assert seen.method == edge["method"]
    assert {param["name"] for param in edge["params"] if param["required"]} <= set(seen.query)
    assert set(seen.query["fields"].split(",")) <= {field["name"] for field in spec["IGMedia"]["fields"]}


def test_reels_and_their_hashtag():
    posts = [Post("Pic", "#Twist #复仇 #Revenge", reel=False), Post("Vid", "She is back\n#revenge #复仇")]
    run = RouteRun(ROUTE, FakeInstagram(posts))
    reel, tag = run.gather(hashtags=["#REVENGE"], themes=[ThemeSearch("payback", "revenge drama", "revenge")])
    assert (reel.platform, reel.name, reel.source_rank) == ("instagram_reels", "She is back", 2)
    assert (reel.source_url, reel.searched_theme) == ("https://www.instagram.com/reel/Vid/", None)
    assert (tag.related_hashtags, tag.searched_theme) == (["#复仇", "#Twist"], "payback")


def test_ids_are_remembered_and_still_spend_the_allowance():
    run = RouteRun(ROUTE, FakeInstagram(MANY))
    assert run.gather(hashtags=["drama"]) == run.gather(hashtags=["Drama"])
    assert sum(seen.path.endswith("ig_hashtag_search") for seen in run.seen) == 1
    assert run.spent == [(*PLATFORM.allowances, "drama")] * 2


@pytest.mark.parametrize(("limit", "rows"), [(10, 26), (50, 51), (0, 61)])
def test_pages_as_far_as_the_limit_needs(limit, rows):
    assert len(RouteRun(ROUTE, FakeInstagram(MANY)).gather(hashtags=["drama"], limit=limit)) == rows


def test_pages_on_through_a_repeated_cursor_and_bad_rows():
    paging = {"cursors": {"after": "same"}, "next": "https://example.com/"}
    reel = {"media_type": "VIDEO", "permalink": "https://www.instagram.com/reel/X/"}
    pages = [{"data": [row], "paging": paging} for row in ({"id": "1"}, {"id": "2"}, {"id": "3", **reel}, 7)]
    run = RouteRun(ROUTE, canned(FOUND, *pages))
    unnamed, broken, tag = run.gather(hashtags=["a"])
    assert (unnamed.name, type(broken), tag.name) == ("Reel X", ParseFailure, "a")
    assert [seen.host for seen in run.seen] == ["graph.facebook.com"] * 5


def test_a_refused_hashtag_spares_the_rest():
    run = RouteRun(ROUTE, FakeInstagram(MANY[:1]), room=2)
    assert len(run.gather(hashtags=["two words", "unheard", "drama", "late"])) == 2
    assert [code for _, code in run.missed_codes] == ["bad_hashtag", "not_found", "quota_spent"]


def test_a_bad_token_ends_the_route():
    run = RouteRun(ROUTE, FakeInstagram(MANY, token="another"))
    with pytest.raises(Refusal, match=r"bad_key.*INSTAGRAM_ACCESS_TOKEN"):
        run.gather(hashtags=["a", "b"])
    assert len(run.seen) == 1


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"data": []}, "empty"),
        ({"posts": []}, "unrecognised"),
        ({"error": {"code": 18, "error_subcode": 2207034}}, "quota_spent"),
    ],
)
def test_refusals(body, code):
    with pytest.raises(Refusal) as raised:
        RouteRun(ROUTE, canned(FOUND, body)).gather(hashtags=["a"])
    assert (raised.value.code, raised.value.retryable) == (code, False)


def test_no_hashtags_and_a_plain_robots_file_are_no_failure():
    run = RouteRun(ROUTE, canned({}))
    assert run.gather() == run.seen == []
    assert len(run.notes) == 1
    assert (
        ROUTE.detect_refusal(SourceResponse(b"User-agent: *\n", "https://graph.facebook.com/robots.txt"))
        is None
    )
