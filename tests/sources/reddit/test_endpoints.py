from urllib.parse import parse_qsl, urlsplit

import pytest

from satirescout.sources.reddit import endpoints
from satirescout.sources.reddit.endpoints import Listing
from satirescout.sources.reddit.names import canonical_subreddit, post_id, subreddit_name


def query(sent_request):
    return dict(parse_qsl(urlsplit(sent_request.url).query))


@pytest.mark.parametrize(
    "text",
    [
        "AiTA",
        " r/AiTA ",
        "/R/AiTA/",
        "r/ AiTA",
        "reddit.com/r/AiTA.json",
        "https://old.reddit.com/r/AiTA/top?t=all",
    ],
)
def test_a_subreddit_keeps_its_spelling(text):
    assert subreddit_name(text) == "AiTA"


@pytest.mark.parametrize(
    "text", ["", "r/", "two words", "u/heron", "../x", "https://example.org/r/AITA", "x" * 22]
)
def test_what_is_not_a_subreddit(text):
    with pytest.raises(ValueError, match="not a subreddit"):
        subreddit_name(text)


def test_only_aita_is_a_nickname():
    assert [canonical_subreddit(name) for name in ("aItA", "aitah")] == ["AmItheAsshole", "aitah"]


@pytest.mark.parametrize(
    "text",
    [
        " 1ABC23 ",
        "t3_1abc23",
        "redd.it/1abc23",
        "/r/AITAH/comments/1abc23.json",
        "https://www.reddit.com/gallery/1abc23",
        "https://m.reddit.com/r/AITAH/comments/1abc23/goose/c1/?utm_source=share",
    ],
)
def test_post_ids(text):
    assert post_id(text) == "1abc23"


@pytest.mark.parametrize(
    "text", ["", "t1_abc", "https://reddit.com/r/AITAH/s/Xy12", "https://v.redd.it/abc", "reddit.com/r/AITAH"]
)
def test_what_is_not_a_post(text):
    with pytest.raises(ValueError, match=r"share link|not a Reddit post"):
        post_id(text)


@pytest.mark.parametrize(
    ("step", "url"),
    [
        ("api", "https://oauth.reddit.com/r/AITAH/hot?limit=100&raw_json=1"),
        ("json", "https://www.reddit.com/r/AITAH/hot.json?limit=100&raw_json=1"),
        ("html", "https://old.reddit.com/r/AITAH/hot/?limit=100"),
        ("rss", "https://www.reddit.com/r/AITAH/hot.rss?limit=100"),
    ],
)
def test_first_pages(step, url):
    assert (
        endpoints.listing_request(step, Listing("AITAH", "hot", "week", None), after=None, count=0).url == url
    )


def test_paging_periods_and_search():
    top = endpoints.listing_request("rss", Listing("AITAH", "top", "year", None), after="t3_x", count=100)
    assert query(top) == {"t": "year", "limit": "100", "after": "t3_x", "count": "100"}
    for subreddit, restricted in (("AITAH", "1"), (None, None)):
        search = query(
            endpoints.listing_request("api", Listing(subreddit, "top", "all", "a&b=c"), after=None, count=0)
        )
        assert (search["q"], search.get("restrict_sr")) == ("a&b=c", restricted)


def test_threads_and_stubs():
    assert "/comments/p1/_/c1.json?" in endpoints.thread_request("json", "p1", comments=5, focus="t1_c1").url
    assert query(endpoints.thread_request("api", "p1", comments=9000))["limit"] == "500"
    more = endpoints.more_request("api", "p1", ["a", "b"])
    assert (more.method, dict(parse_qsl(more.body.decode()))["children"]) == ("POST", "a,b")
    assert query(endpoints.more_request("json", "p1", ["a"]))["link_id"] == "t3_p1"


def test_keys_stay_out_of_the_url_and_the_repr():
    sent_request = endpoints.token_request("id", "secret")
    assert sent_request.headers["Authorization"] == "Basic aWQ6c2VjcmV0"
    assert "aWQ6" not in repr(sent_request)


def test_archive():
    search = endpoints.archive_search_request("AITAH", after=None, before=20, query=None)
    assert query(search) == {"subreddit": "AITAH", "before": "20", "limit": "100", "sort": "desc"}
    assert query(endpoints.archive_posts_request(["a", "b"])) == {"ids": "a,b"}
    assert query(endpoints.archive_tree_request("p1"))["limit"] == "25000"
