from datetime import UTC, datetime, timedelta
from urllib.parse import parse_qsl, urlsplit

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from satirescout.core.config import Config
from satirescout.sources.articles import host_of
from satirescout.sources.exchange import SourceResponse
from satirescout.sources.satire import endpoints, read
from satirescout.sources.satire.pages import discover_feed, read_article
from satirescout.sources.satire.sites import SITES, Site, site_for_feed, site_for_url
from satirescout.sources.satire.urls import anchor_of, normalise_url, story_key
from satirescout.sources.wordpress import read_category_id
from satirescout.spiders.satire.arguments import SatireArguments
from tools.standin.server import Seen
from tools.standin.wordpress import FakePost, FakeWordPress

NOW = datetime(2026, 3, 2, tzinfo=UTC)
SITE = Site(key="gazette", name="Gazette", feed="https://gazette.test/feed/")
POSTS = [
    FakePost(
        f"p{n}",
        f"Goose & Co {n}",
        "Honk. " * 30 + "\n\nEnd.",
        NOW - timedelta(hours=n),
        "Local" if n % 2 else "News",
    )
    for n in range(105)
]


@pytest.mark.parametrize(
    ("url", "key"),
    [
        ("http://WWW.theonion.com:80/a", "onion"),
        ("https://local.theonion.com/a", "onion"),
        ("https://thebeaverton.com/a", "beaverton"),
        ("https://nottheonion.com/a", None),
        ("https://theonion.com.gazette.test/a", "gazette"),
        ("https://gazette.test:8080/a", None),
        ("http://[", None),
    ],
)
def test_site_for_url(url, key):
    assert getattr(site_for_url(url, [SITE]), "key", None) == key


def test_site_for_feed():
    known, unknown = (
        site_for_feed("https://theonion.com/local/feed/"),
        site_for_feed("http://127.0.0.1:81/rss"),
    )
    assert (known.name, known.feed) == ("The Onion", "https://theonion.com/local/feed/")
    assert (unknown.key, unknown.tier, unknown.origin) == ("127.0.0.1:81", "C", "http://127.0.0.1:81")


@pytest.mark.parametrize(
    "bad", [{"feed": "a.test"}, {"teir": "A"}, {"body_selector": "p["}, {"section_feed": "x"}]
)
def test_a_bad_declaration_names_its_field(bad):
    with pytest.raises(ValidationError, match=next(iter(bad))):
        Site(**SITE.model_dump() | bad)


@pytest.mark.parametrize(
    ("url", "normal"),
    [
        ("HTTP://www.TheOnion.com:80//a%2db/amp/?utm_source=x#top", "https://theonion.com/a-b/"),
        ("https://babylonbee.com/news/a/", "https://babylonbee.com/news/a"),
        ("https://der-postillon.com/a.html?m=1", "https://www.der-postillon.com/a.html"),
        ("http://www.gazette.test/?p=123&fbclid=x", "http://www.gazette.test/?p=123"),
        ("http://gazette.test/é%2f%c3%a9", "http://gazette.test/%C3%A9%2F%C3%A9"),
    ],
)
def test_normalise_url(url, normal):
    assert normalise_url(url) == normal


def test_story_key():
    assert story_key("http://www.gazette.test/a/") == story_key("https://gazette.test/a")
    assert story_key("https://gazette.test/?p=1") != story_key("https://gazette.test/?p=2")


@given(
    st.sampled_from(["", "http://", "https://www.theonion.com/", "http://a.test/"]),
    st.lists(st.sampled_from([*"/%?&#:@[. ", "amp", "%41", "ref="]) | st.text(max_size=3)).map("".join),
)
def test_normalising_twice_changes_nothing(start, rest):
    once = normalise_url(start + rest)
    assert normalise_url(once) == once
    assert story_key(once) == story_key(start + rest).removesuffix(
        anchor_of(start + rest) if host_of(once) else ""
    )


def test_requests():
    assert (
        endpoints.feed_request("https://a.test/?feed=rss2&paged=2", 3).url
        == "https://a.test/?feed=rss2&paged=3"
    )
    assert endpoints.section_feed_url(SITES["onion"], "local") == "https://theonion.com/local/feed/"


def get(service, sent_request):
    url = urlsplit(sent_request.url)
    reply = service(Seen(0, "GET", url.netloc, url.path, dict(parse_qsl(url.query)), {}, b""))
    return SourceResponse(
        reply.body.encode(), sent_request.url, reply.status, {k.lower(): v for k, v in reply.headers.items()}
    )


def test_the_stand_in_gives_the_same_pieces_by_feed_and_api():
    service = FakeWordPress(SITE.host, POSTS)
    feed = [read.read_feed(get(service, endpoints.feed_request(SITE.feed, n)), NOW) for n in range(1, 13)]
    api = [read.read_posts(get(service, endpoints.posts_request(SITE, n)), NOW) for n in (1, 2, 3)]
    assert [page.last for page in feed + api] == [False] * 11 + [True, False, True, True]
    by_feed, by_api = (
        [e.piece.model_dump() for page in pages for e in page.entries] for pages in (feed, api)
    )
    assert by_feed == by_api
    assert [piece["headline"] for piece in by_feed] == [post.headline for post in POSTS]


def test_the_stand_in_filters_by_section_and_time():
    service = FakeWordPress(SITE.host, POSTS)
    local = read_category_id(get(service, endpoints.categories_request(SITE, "local")))
    sent_request = endpoints.posts_request(SITE, 1, category=local, since=NOW - timedelta(hours=4))
    assert [e.piece.headline[-1] for e in read.read_posts(get(service, sent_request), NOW).entries] == [
        "1",
        "3",
    ]
    assert read_category_id(get(service, endpoints.categories_request(SITE, "none"))) is None


def test_an_excerpt_leads_to_its_article():
    service = FakeWordPress(SITE.host, POSTS, excerpts=True)
    entry = read.read_feed(get(service, endpoints.feed_request(SITE.feed)), NOW).entries[0]
    assert entry.cut_short
    assert read_article(get(service, endpoints.article_request(entry.link)), NOW).body.endswith(
        "Honk.\n\nEnd."
    )


@pytest.mark.parametrize(("page", "feed"), [("archive", "/local/feed/"), ("single", "/feed/")])
def test_a_sections_page_leads_to_its_own_feed_and_an_article_to_the_sites(page, feed):
    links = "".join(
        f'<link rel="alternate" type="application/rss+xml" href="{href}">'
        for href in ("/feed/", "/comments/feed/", "/local/feed/")
    )
    answer = SourceResponse(
        f'<html><head>{links}</head><body class="{page}">'.encode(), f"{SITE.origin}/local/"
    )
    assert discover_feed(answer) == SITE.origin + feed


def test_a_comma_within_a_feeds_address_does_not_part_it():
    feeds = ["https://a.test/wp-json/wp/v2/posts?categories=2,3", "http://b.test/feed/", "http://c.test/"]
    assert SatireArguments.parse({"feed": "{},{} , {},".format(*feeds)}, Config()).feed == feeds
