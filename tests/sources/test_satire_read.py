"""Made-up feeds, API answers and pages, in the real formats."""

import gzip
import json
from datetime import UTC, datetime

import pytest
import zstandard
from hypothesis import given
from hypothesis import strategies as st

from satirescout.core.files import TruncatedFileError
from satirescout.library.keys import key_of
from satirescout.sources.exchange import ParseFailure, Refusal, SourceResponse
from satirescout.sources.satire import read
from satirescout.sources.satire.entries import EXCERPT_NOTE, NO_DATE_NOTE, Entry
from satirescout.sources.satire.pages import read_article
from satirescout.sources.satire.refusals import detect_refusal
from satirescout.sources.satire.saved import read_saved
from satirescout.sources.satire.sites import Site

NOW = datetime(2026, 3, 2, tzinfo=UTC)
URL = "https://gazette.test/feed/"
FOOTER = '<p>The post <a href="/x">Goose Elected</a> appeared first on <a href="/">Gazette</a>.</p>'


def item(title="Goose Elected", link="/goose/", text="It won.", more=""):
    return f"<item><title>{title}</title><link>{link}</link><description><![CDATA[{text}]]></description>{more}</item>"


def rss(*items):
    root = '<rss version="2.0" xmlns:content="http://purl.org/rss/1.0/modules/content/">'
    return f"{root}<channel><title>Gazette</title>{''.join(items)}</channel></rss>"


def page_of(xml, encoding="utf-8", **headers):
    return read.read_feed(SourceResponse(xml.encode(encoding), URL, headers=headers), NOW)


def only(**fields):
    (entry,) = page_of(rss(item(**fields))).entries
    return entry


def article(body, url="https://gazette.test/goose/", sites=()):
    head = '<title>Goose Elected - Gazette</title><meta property="og:type" content="article">'
    html = f'<html lang="en-GB"><head>{head}</head><body>{body}</body></html>'
    return read_article(SourceResponse(html.encode(), url), NOW, sites)


@pytest.mark.parametrize(
    ("title", "headline"),
    [
        ("B&amp;amp;B Shut", "B&B Shut"),
        ("M&uuml;sli &amp;#8216;Fine&#146;", "Müsli ‘Fine’"),
        ("\x1b[32mGreen\x1b[0m", "Green"),
        ("Q&A: R&D&notes", "Q&A: R&D&notes"),
        ("Duck &#55357;&#56832;", "Duck 😀"),
        ("Duck &#xD800; &#x110000;&#0;\x1b", "Duck \ufffd \ufffd"),
        ("&lt;em&gt;Jaws&lt;/em&gt; Says 3 &lt; 5", "Jaws Says 3 < 5"),
        ("<![CDATA[Tea &amp; Cake]]>", "Tea & Cake"),
    ],
)
def test_headlines(title, headline):
    assert only(title=title).piece.headline == headline


@pytest.mark.parametrize(
    ("text", "body", "cut"),
    [
        (f'<img src="a.png"><p>OSLO&mdash;It won.</p><p>Twice.</p>{FOOTER}', "OSLO—It won.\n\nTwice.", False),
        (FOOTER, None, False),
        (f"<p>It won a [&#8230;]</p>{FOOTER}", "It won a", True),
        ("It won a…", "It won a", True),
        ('It won… <a href="/x">Continue reading Goose Elected</a>', "It won", True),
        (
            "The post office shut. The post Goose Elected first appeared on Gazette.",
            "The post office shut.",
            False,
        ),
        (
            "The post spread after it appeared first on a wall.",
            "The post spread after it appeared first on a wall.",
            False,
        ),
        ("It won. Ann B. Lee contributed to this report.", "It won.", False),
        ("&lt;p&gt;It &amp;amp; I won.&lt;/p&gt;", "It & I won.", False),
        ("<p>It won.</p><figure>A goose</figure><script>x()</script><aside>Buy</aside>", "It won.", False),
    ],
)
def test_bodies(text, body, cut):
    entry = only(text=text)
    assert (entry.piece.body, entry.cut_short, EXCERPT_NOTE in entry.piece.notes) == (body, cut, cut)


def test_a_whole_story_may_trail_off():
    entry = only(text="It […]", more="<content:encoded><![CDATA[<p>It won, and yet…</p>]]></content:encoded>")
    assert (entry.piece.body, entry.cut_short) == ("It won, and yet…", False)


@pytest.mark.parametrize(
    ("date", "published"),
    [
        ("Sun, 1 Mar 2026 20:00:00 -0500", "2026-03-02T01:00:00Z"),
        ("Sun, 01 Mar 2026 20:00:00 +05:30", "2026-03-01T14:30:00Z"),
        ("Sun, 01 Mar 2026 20:00:00 AEDT", "2026-03-01T09:00:00Z"),
        ("2026-03-01T20:00:00+01:00", "2026-03-01T19:00:00Z"),
        ("Mon, 30 Nov -0001 00:00:00 +0000", None),
        ("Sat, 01 Jan 0000 00:00:00 +0000", None),
        ("0000-00-00T00:00:00Z", None),
        ("2026/03/01 20:00:00", "2026-03-01T20:00:00Z"),
        ("soon", None),
        ("Sun, 01 Mar 2026 20:00:00 GMT+3", "2026-03-01T17:00:00Z"),
        ("Sun, 01 Mar 2026 20:00:00 KST", "2026-03-01T11:00:00Z"),
        ("Wed, 01 Jul 2026 20:00:00 BST", "2026-07-01T19:00:00Z"),
        ("Sun, 01 Mar 2026 20:00:00 CST", "2026-03-02T02:00:00Z"),
        ("Wed, 01 Jul 2026 20:00:00 Europe/Paris", "2026-07-01T18:00:00Z"),
        ("Sun, 01 Mar 2026 20:00:00 Mars/Olympus", None),
        ("Sun, 01 Mar 2026 20:00:00 IST", None),
        ("Sun, 01 Mar 2026 20:00:00 QQT", None),
        ("Sun, 01 Mar 2026 7:15:00 pm EST", "2026-03-02T00:15:00Z"),
        ("Sun, 01 Mar 2026 12:15 AM +0000", "2026-03-01T00:15:00Z"),
        ("mar., 03 févr. 2026 09:00:00 +0100", "2026-02-03T08:00:00Z"),
        ("Do, 03 Dez 2026 09:00:00 +0100", "2026-12-03T08:00:00Z"),
        ("mar, 06 ene 2026 09:00:00 +0100", "2026-01-06T08:00:00Z"),
        ("03/02/2026 09:00", None),
    ],
)
def test_dates(date, published):
    piece = only(more=f"<pubDate>{date}</pubDate>").piece
    assert (piece.source.published_at, NO_DATE_NOTE in piece.notes) == (published, published is None)


def test_a_section_is_preferred_to_tags():
    entry = only(
        more="".join(f"<category>{name}</category>" for name in ["Vol 3: Issue 1", "geese", "Local"])
    )
    assert (entry.piece.source.section, entry.categories) == ("Local", ("vol-3-issue-1", "geese", "local"))


@pytest.mark.parametrize(
    ("declared", "encoding", "title"),
    [("utf-8", "cp1252", "Café’s"), ("iso-8859-1", "utf-8", "Café’s"), ("koi8-r", "koi8-r", "Гусь избран")],
)
def test_encodings(declared, encoding, title):
    xml = f'\n <?xml version="1.0" encoding="{declared}"?>{rss(item(title))}'
    assert page_of(xml, encoding).entries[0].piece.headline == title


@pytest.mark.parametrize(
    ("declared", "sent", "title"), [("GB2312", "gbk", "鵝當選市長"), ("Shift_JIS", "cp932", "ガチョウ①")]
)
def test_an_encoding_is_read_as_its_wider_form(declared, sent, title):
    xml = f'<?xml version="1.0" encoding="{declared}"?>{rss(item(title))}'
    assert page_of(xml, sent).entries[0].piece.headline == title


def test_a_pictures_caption_and_category_are_not_the_storys():
    picture = (
        '<media:content xmlns:media="http://search.yahoo.com/mrss/" url="/a.jpg">'
        "<media:description>Photo: staff</media:description><media:category>avatar</media:category></media:content>"
    )
    piece = only(text="", more=picture).piece
    assert (piece.body, piece.source.section) == (None, None)


def test_a_footer_that_spells_a_lower_case_headline_otherwise():
    footer = "It won. The post eGoose ‘Elected’ appeared first on Gazette."
    assert only(title="eGoose 'Elected'", text=footer).piece.body == "It won."


def test_a_dated_article_is_no_listing_whatever_its_classes():
    html = (
        '<html><head><title>Goose</title><meta property="article:published_time" content="2026-03-01"></head>'
        '<body class="blog"><div class="entry-content">It won.</div></body></html>'
    )
    assert read_article(SourceResponse(html.encode(), "https://gazette.test/goose/"), NOW).body == "It won."


def test_atom_and_rdf():
    atom = page_of(
        '<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="de"><link rel="next" href="?start=26"/><entry>'
        '<title>Gans</title><link rel="replies" href="/c"/><link href="/gans.html"/>'
        '<updated>2026-03-01T10:00:00Z</updated><content type="html">&lt;p&gt;Ja.&lt;/p&gt;</content></entry></feed>'
    )
    piece = atom.entries[0].piece
    assert (piece.source.url, piece.body, piece.language) == ("https://gazette.test/gans.html", "Ja.", "de")
    assert atom.next_url == f"{URL}?start=26"
    namespaces = 'xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://purl.org/rss/1.0/"'
    assert page_of(f"<rdf:RDF {namespaces}><channel/>{item()}</rdf:RDF>").entries[0].piece.body == "It won."


def test_only_web_links_are_kept():
    entries = page_of(rss(item(link="file:///made/up"), item(link="javascript:x"), item())).entries
    assert [type(entry) for entry in entries] == [ParseFailure, ParseFailure, Entry]
    assert entries[2].link == "https://gazette.test/goose/"


def test_entities_are_never_expanded(tmp_path):
    (secret := tmp_path / "secret").write_text("hidden")
    doctype = f'<!DOCTYPE rss [<!ENTITY a SYSTEM "{secret.as_uri()}"><!ENTITY b "ha"><!ENTITY c "&b;&b;">]>'
    assert page_of(doctype + rss(item("X &a; &c;"))).entries[0].piece.headline == "X &a; &c;"


def test_a_body_that_names_a_file_is_not_opened(tmp_path):
    (path := tmp_path / "feed.xml").write_text(rss(item()))
    with pytest.raises(Refusal, match="may have changed"):
        page_of(str(path))


@pytest.mark.parametrize(
    "body", ["<html><body><p>New look</p></body></html>", '{"a": "<rss >"}', rss(item(""))]
)
def test_something_else_is_never_an_empty_success(body):
    for reader in (read.read_feed, read.read_posts):
        with pytest.raises(Refusal, match="may have changed"):
            reader(SourceResponse(body.encode(), URL), NOW)


@pytest.mark.parametrize(
    ("answer", "code"),
    [
        (SourceResponse(b"<html><title>Just a moment...</title></html>", URL), "challenge"),
        (SourceResponse(b" ", URL), "soft_block"),
        (SourceResponse(b"", "https://gazette.test/robots.txt"), None),
        (SourceResponse(b"", URL, 302, {"location": "/wp-login.php?redirect_to=x"}), "login_wall"),
        (SourceResponse(b"", URL, 301, {"location": "/rss"}), None),
        (SourceResponse(rss().encode(), URL, 404), "not_found"),
        (SourceResponse(rss().encode(), f"{URL}?paged=12", 404), None),
        (SourceResponse(rss(item("Just a moment...")).encode(), URL), None),
        (SourceResponse(b"", URL, 503), "server_error"),
    ],
)
def test_refusals(answer, code):
    assert getattr(detect_refusal(answer), "code", None) == code


def test_an_article_by_selector():
    piece = article('<p>Menu</p><div class="entry-content"><p>It won.</p><form>Join</form></div>')
    assert (piece.headline, piece.body, piece.language) == ("Goose Elected", "It won.", "en")
    site = Site(key="g", name="The Gazette", feed=URL, body_selector="#story p")
    piece = article('<div id="story"><p>One.</p>Ad<p>Two.</p></div>', sites=[site])
    assert (piece.source.site, piece.body) == ("The Gazette", "One.\n\nTwo.")


def test_text_is_guessed_but_never_on_the_onion():
    html = "".join(
        f"<p>The goose took ward {n} by a wide margin, and then bit the returning officer.</p>"
        for n in range(6)
    )
    assert article(f"<article>{html}</article>").body.count("The goose took") == 6
    assert article(f"<article>{html}</article>", "https://theonion.com/made-up/").body is None
    assert article(f'<div class="entry-content"></div><article>{html}</article>').body is None


ONE, TWO = (f"The goose took ward {n} by a wide margin, and then bit the returning officer." for n in (1, 2))
BODY = '<div class="entry-content">{}</div>'


@pytest.mark.parametrize(
    "html",
    [
        f"<article>{BODY.format(ONE)}<p>Buy</p><div>{BODY.format(TWO)}</div></article><article>{BODY.format('Next')}",
        f"<main>{BODY.format(ONE)}<p>Buy</p>{BODY.format(TWO)}</main><div>{BODY.format('Next')}</div>",
        BODY.format(f"<p>{ONE}</p>{BODY.format(TWO)}"),
        BODY.format(f'<div class="has-ads share-on"><p>{ONE}</p><p class="ad">Buy</p><p>{TWO}</p></div>'),
        BODY.format(f'<p>{ONE}</p><div id="div-gpt-ad-17"><p>Mainos</p></div><p>Anzeige</p><p>{TWO}</p>'),
        BODY.format(f'<h2 id="an-ad-for-geese">{ONE}</h2><p class="lead shadow">{TWO}</p>'),
        BODY.format(
            f"<p>{ONE}</p><figure><blockquote>{TWO}</blockquote><figcaption>Photo</figcaption></figure>"
        ),
        f"<article><p>{ONE}</p><figure><table><tr><td>{TWO}</td></tr></table></figure></article>",
    ],
    ids=["split", "split, no article", "nested", "wrapper", "by id", "look-alikes", "quote", "guessed table"],
)
def test_a_story_is_whole_around_adverts_and_figures(html):
    assert article(html).body == f"{ONE}\n\n{TWO}"


def test_a_sign_up_box_is_not_the_body_of_a_bare_headline():
    assert article(BODY.format(f'<div class="newsletter"><p>{ONE}</p><form></form></div>')).body is None


def test_a_short_story_survives_a_wrapper_that_says_it_has_adverts():
    text = '<div class="has-ads"><p>It won.</p><div id="ad_slot_3">Buy</div><p>It left.</p></div>'
    assert only(text=text).piece.body == "It won.\n\nIt left."


def test_an_emoji_image_is_its_character_and_a_photo_is_nothing():
    text = '<p>It said <img class="wp-smiley" alt="🦢"><img alt="A goose" src="g.jpg">.</p>'
    assert only(text=text).piece.body == "It said 🦢."


@pytest.mark.parametrize(
    ("stories", "endings"),
    [
        ([("Goose", "#a"), ("Heron", "#b")], ["#a", "#b"]),
        ([("Goose", "#a")], [""]),
        ([("Goose", "#a"), ("Goose", "#b")], ["", ""]),
        ([("Goose", "#xtor=RSS-1"), ("Goose, Updated", "#comments")], ["", ""]),
    ],
)
def test_a_fragment_is_in_an_id_only_to_tell_stories_apart(stories, endings):
    entries = page_of(rss(*(item(title, f"/briefs/{fragment}") for title, fragment in stories))).entries
    assert [key_of(entry.piece) for entry in entries] == [f"gazette.test/briefs{end}" for end in endings]


@pytest.mark.parametrize("in_header", [False, True])
@pytest.mark.parametrize(
    ("declared", "sent", "title"),
    [
        ("ISO-8859-1", "utf-8", "Café’s goose"),
        ("gb2312", "utf-8", "鹅当选市长"),
        ("utf-8", "cp1252", "Café’s goose"),
        ("utf-8", "gbk", "鹅当选市长，婆婆说不行"),
        ("ISO-8859-1", "gbk", "鹅当选市长，婆婆说不行"),
        ("ISO-8859-1", "cp1251", None),
        ("utf-8", "cp1251", None),
    ],
)
def test_a_wrongly_declared_charset_is_overruled_or_refused(declared, sent, title, in_header):
    xml = f'<?xml version="1.0" encoding="{declared}"?>' * (not in_header) + rss(item(title or "Гусь избран"))
    headers = {"content-type": f"text/xml; charset={declared}"} if in_header else {}
    if title:
        assert page_of(xml, sent, **headers).entries[0].piece.headline == title
    else:
        with pytest.raises(Refusal, match="not in its declared charset"):
            page_of(xml, sent, **headers)


def test_a_response_is_decoded_by_its_http_charset():
    page = page_of(rss(item("Zażółć")), "iso-8859-2", **{"content-type": "text/xml; charset=ISO-8859-2"})
    assert page.entries[0].piece.headline == "Zażółć"


POST = {"link": "https://gazette.test/a/", "title": {"rendered": "Caf&eacute;"}, "content": {"rendered": ""}}


@pytest.mark.parametrize("text", [rss(item("Café", POST["link"])), json.dumps([POST]), json.dumps(POST)])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("pack", [bytes, gzip.compress, zstandard.compress])
def test_saved_files(tmp_path, text, encoding, pack):
    (path := tmp_path / "saved").write_bytes(pack(text.encode(encoding)))
    assert [entry.piece.headline for entry in read_saved(path, NOW)] == ["Café"]


def test_a_cut_archive_gives_what_it_has(tmp_path):
    packed = gzip.compress(rss(*(item(f"No {n}", f"https://gazette.test/{n}") for n in range(200))).encode())
    (path := tmp_path / "feed.gz").write_bytes(packed[:-200])
    entries = []
    with pytest.raises(TruncatedFileError):
        entries.extend(read_saved(path, NOW))
    assert 100 < len(entries) < 200


WHOLE = rss(*(item(f"Goose {n}", f"/{n}", "<p>It won.</p></item>") for n in range(4)))


@given(st.integers(WHOLE.index("Goose 1"), len(WHOLE) - 2))
def test_a_feed_cut_anywhere_keeps_only_whole_values(length):
    page = page_of(WHOLE[:length])
    assert page.truncated or WHOLE[:length].endswith("</rss")
    assert len(page.entries) >= WHOLE[:length].count("</description></item>")
    for number, entry in enumerate(page.entries):
        assert (entry.piece.headline, entry.link) == (f"Goose {number}", f"https://gazette.test/{number}")
        assert entry.piece.body == "It won." or entry.cut_short


SCRAPS = [
    "<",
    ">",
    "&",
    "&#",
    ";",
    "]]>",
    "<![CDATA[",
    "<!--",
    "<item>",
    "</item>",
    "<p>",
    "</title>",
    "\0",
    "…",
]
MESS = st.lists(st.sampled_from(SCRAPS) | st.text(max_size=6), max_size=12).map("".join)
JSON = st.recursive(st.none() | st.integers() | MESS, lambda inner: st.lists(inner, max_size=2), max_leaves=4)


@given(MESS, MESS, MESS, JSON)
def test_any_content_gives_clean_pieces_or_a_refusal(title, link, text, value):
    post = POST | {"title": title, "content": value, "date_gmt": value, "_embedded": {"wp:term": value}}
    for reader, body in [
        (read.read_feed, rss(item(title, link, text, f"<pubDate>{text}</pubDate>"))),
        (read.read_posts, json.dumps([post])),
        (read_article, f'{link}<title>{title}</title><div class="entry-content">{text}'),
    ]:
        try:
            result = reader(SourceResponse(body.encode(), URL), NOW)
        except Refusal:
            continue
        entries = getattr(result, "entries", None)
        for piece in [result] if entries is None else [e.piece for e in entries if isinstance(e, Entry)]:
            assert "\0" not in piece.headline + (piece.body or "")
            assert json.loads(piece.model_dump_json())["source"]["url"].startswith("http")
