"""Every captured satire file gives the right records or refusal. Expected values are read off the raw files."""

import csv
import re
from datetime import UTC, datetime

import pytest

from satirescout.core.files import TruncatedFileError, read_chunks
from satirescout.sources.articles import Page
from satirescout.sources.boilerplate import body_of, paragraphs
from satirescout.sources.exchange import Refusal, SourceResponse
from satirescout.sources.satire import read
from satirescout.sources.satire.entries import NO_BODY_NOTE, Entry
from satirescout.sources.satire.pages import discover_feed, read_article
from satirescout.sources.satire.refusals import detect_refusal
from satirescout.sources.satire.saved import read_saved
from satirescout.sources.wordpress import read_category_id

NOW = datetime(2026, 12, 25, tzinfo=UTC)
LOCAL = "127.0.0.1:18471"

# File: how many pieces, and the site and time of the first. The manifest gives the first headline.
PIECES = {
    "onion_home_2024.html.gz": (27, "The Onion", None),
    "onion_feed_2013.xml": (25, "The Onion", "2013-06-21T21:30:00Z"),
    "babylonbee_feed_2020.xml": (10, "The Babylon Bee", "2020-01-31T20:15:39Z"),
    "postillon_article_2024.html.gz": (1, "Der Postillon", "2024-04-25T06:18:00Z"),
    "republished_onion_2026.xml": (10, "The Onion", "2026-02-12T21:05:45Z"),
    "republished_babylonbee_2026.xml": (3, "The Babylon Bee", "2026-02-14T20:16:21Z"),
    "republished_clickhole_2026.xml": (10, "ClickHole", "2026-03-16T14:20:41Z"),
    "standin_wordpress_category_feed_2026.xml": (20, "techcrunch.com", "2026-08-17T23:56:26Z"),
    "standin_wordpress_article_2024.html.gz": (1, "techcrunch.com", "2024-05-16T18:00:00Z"),
    "awkward_windows1251.xml": (10, "oren.ru", "2014-01-22T14:31:31Z"),
    # One of its ten items has an empty title and link.
    "awkward_latin1_undeclared.xml": (9, "le-cercle-psy.scienceshumaines.com", "2018-10-17T10:30:00Z"),
    "awkward_bom.xml": (10, "ctvnews.ca", "2017-01-07T00:18:00Z"),
    "awkward_no_item_dates.xml": (15, "finanzen.net", None),
    "awkward_undefined_entity.xml": (20, "myanimelist.net", "2022-09-25T08:02:33Z"),
    "stockwp_feed_page1.xml": (10, LOCAL, "2024-11-27T02:00:00Z"),
    "stockwp_feed_page2.xml": (8, LOCAL, "2024-11-22T02:00:00Z"),
    "stockwp_feed_local.xml": (4, LOCAL, "2024-11-26T02:00:00Z"),
    "stockwp_posts_page1.json": (10, LOCAL, "2024-11-27T02:00:00Z"),
    "stockwp_posts_page2.json": (8, LOCAL, "2024-11-22T02:00:00Z"),
}
REFUSED = {
    "onion_article_text_2024.csv": "table",
    "onion_robots_2019.txt": "robots.txt",
    "standin_yoast_sitemap_index.xml": "sitemap",
    "standin_yoast_post_sitemap.xml": "sitemap",
    "standin_cloudflare_challenge.html": "challenge",
    "stockwp_posts_past_end.json": "rest_post_invalid_page_number",
    "stockwp_posts_per_page_101.json": "rest_invalid_param",
    "stockwp_categories_local.json": "categories",
}
TRUNCATED, EMPTY = "awkward_truncated_wordpress.xml", "stockwp_feed_past_end.xml"
DIRT = re.compile(r"</?\w+[ >]|&#?\w+;|appeared first on|\[…\]|\ufffd")


@pytest.fixture(scope="module")
def folder(corpus):
    return corpus / "satire"


@pytest.fixture(scope="module")
def manifest(folder):
    with (folder / "MANIFEST.tsv").open(encoding="utf-8") as file:
        return {row["file"]: row for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)}


@pytest.fixture
def answer(folder, manifest):
    def as_sent(name, **headers):
        status = manifest[name]["HTTP status"][:3]
        status = int(status) if status.isdigit() else 200
        return SourceResponse(
            b"".join(read_chunks(folder / name)), manifest[name]["request URL"], status, headers
        )

    return as_sent


def entries_in(path):
    return [entry for entry in read_saved(path, NOW) if isinstance(entry, Entry)]


def test_every_file_is_covered(manifest):
    assert set(manifest) == {*PIECES, *REFUSED, TRUNCATED, EMPTY}


@pytest.mark.parametrize("name", PIECES)
def test_pieces(folder, manifest, name):
    pieces = [entry.piece for entry in entries_in(folder / name)]
    assert (len(pieces), pieces[0].source.site, pieces[0].source.published_at) == PIECES[name]
    if first := re.search(
        r'(?:first|First card|Headline): "(.*?)"(?: Headers|$)', manifest[name]["what it shows"]
    ):
        assert pieces[0].headline == " ".join(first[1].split())
    assert len({piece.source.url for piece in pieces}) == len(pieces)
    for piece in pieces:
        assert not DIRT.search(f"{piece.headline} {piece.body}")
        assert piece.notes or (piece.body and piece.source.published_at)


@pytest.mark.parametrize("name", REFUSED)
def test_refused(folder, name):
    with pytest.raises(Refusal, match=REFUSED[name]):
        list(read_saved(folder / name, NOW))


def test_a_torn_entry_keeps_its_whole_elements(folder):
    entries = []
    with pytest.raises(TruncatedFileError):
        entries.extend(read_saved(folder / TRUNCATED, NOW))
    assert [entry.cut_short for entry in entries] == [False] * 7 + [True]


def test_past_the_end_is_an_empty_last_page(folder, answer):
    assert entries_in(folder / EMPTY) == []
    for reader, name in [(read.read_feed, EMPTY), (read.read_posts, "stockwp_posts_past_end.json")]:
        assert detect_refusal(answer(name)) is None
        assert reader(answer(name), NOW) == Page([], is_wordpress=True, last=True)
    assert detect_refusal(answer("stockwp_posts_per_page_101.json")).code == "rejected"
    assert detect_refusal(answer("standin_cloudflare_challenge.html")).code == "challenge"


@pytest.mark.parametrize("page", [1, 2])
def test_feed_and_api_agree(answer, page):
    feed = read.read_feed(answer(f"stockwp_feed_page{page}.xml"), NOW)
    api = read.read_posts(answer(f"stockwp_posts_page{page}.json", **{"x-wp-totalpages": "2"}), NOW)
    assert [entry.piece.model_dump() for entry in feed.entries] == [e.piece.model_dump() for e in api.entries]
    assert (feed.is_wordpress, api.last) == (True, page == 2)


def test_category_id(answer):
    sent = answer("stockwp_categories_local.json")
    assert read_category_id(sent) == int(re.match(rb'\[\{"id":(\d+)', sent.body)[1])


def test_the_bee_only_looks_like_wordpress(answer):
    page = read.read_feed(answer("babylonbee_feed_2020.xml"), NOW)
    assert not page.is_wordpress
    assert all(entry.cut_short for entry in page.entries)
    assert page.entries[0].piece.body.startswith("MARQUETTE, MI–")


def test_headline_only_posts_are_not_cut_short(folder):
    bare = [entry for entry in entries_in(folder / "republished_onion_2026.xml") if entry.piece.body is None]
    assert [(entry.cut_short, entry.piece.notes) for entry in bare] == [(False, [NO_BODY_NOTE])] * 3


def test_a_home_page_advertises_its_feed_and_is_no_article(answer):
    home = answer("onion_home_2024.html.gz")
    assert discover_feed(home) == "https://theonion.com/feed/"
    with pytest.raises(Refusal, match="not an article"):
        read_article(home, NOW)


def test_article_bodies(answer):
    german = read_article(answer("postillon_article_2024.html.gz"), NOW)
    assert (german.language, german.body[:10], german.body[-7:]) == ("de", "Kiel (dpo)", "widmet.")
    english = read_article(answer("standin_wordpress_article_2024.html.gz"), NOW)
    assert english.headline.endswith("and more")
    assert (english.body[:6], english.body[-8:]) == ("Strava", "he said.")


def test_boilerplate_is_cut_from_extracted_text(folder):
    with (folder / "onion_article_text_2024.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == 14
    for row in rows:
        body = body_of(paragraphs(row["text"])).text
        if row["title"].startswith("DNC Chair"):
            assert body is None
        else:
            assert f"Published: {body} Advertising Explore Tags" in " ".join(row["text"].split())
