"""Made-up answers that once lost text, stalled a parser or raised."""

import json
import re

import pytest

from satirescout.core.files.limits import MAX_NESTING
from satirescout.sources.exchange import ParseFailure, Refusal
from satirescout.sources.feeds import MAX_CATEGORIES
from satirescout.sources.html import MAX_ATTRIBUTES
from satirescout.sources.trends.youtube import PLATFORM as YOUTUBE
from tools.fuzz.route_run import RouteRun
from tools.fuzz.targets import TARGETS
from tools.standin.server import MockServer, json_reply

XML_READERS = ["reddit.atom", "satire.rss", "satire.atom", "google.rss.1"]
DEEP = "<div>" * (MAX_NESTING + 1)
CROWDED = "<p {}>".format(" ".join(f"a{n}=1" for n in range(MAX_ATTRIBUTES + 1)))


def read(name, old, new, count=1):
    seed = TARGETS[name].seed.decode()
    assert old in seed
    return TARGETS[name].read(seed.replace(old, new, count).encode())


def broken(rows):
    return [isinstance(row, ParseFailure) for row in rows]


@pytest.mark.parametrize("name", XML_READERS)
def test_no_entity_is_expanded_or_fetched(name, tmp_path):
    (secret := tmp_path / "secret").write_text("hidden")
    laughs = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    body = re.sub(r"<\?xml[^>]*>", "", TARGETS[name].seed.decode()).replace("</title>", "&f;&w;&e9;</title>")
    with MockServer() as server:
        address = f"http://127.0.0.1:{server.port}"
        outside = f'<!ENTITY f SYSTEM "{secret.as_uri()}"><!ENTITY w SYSTEM "{address}/w">'
        parameter = f'<!ENTITY % p SYSTEM "{address}/p">%p;'
        doctype = f'<!DOCTYPE rss SYSTEM "{address}/d" [{outside}{parameter}<!ENTITY e0 "ha">{laughs}]>'
        for text in (doctype + body, body.replace("<title>", f"{doctype}<title>")):
            found = repr(TARGETS[name].read(text.encode()))
            assert "&f;&w;&e9;" in found
            assert "hidden" not in found
        for place in (address, str(secret), secret.as_uri()):
            with pytest.raises(Refusal):
                TARGETS[name].read(place.encode())
    assert server.seen == []


@pytest.mark.parametrize("name", ["reddit.atom", "satire.rss", "google.rss.1"])
@pytest.mark.parametrize("scrap", ["<!--", "<?", "<![", "<a b='", "<b>", "</b>", "<![CDATA[x]]]>"])
def test_damage_to_one_entry_spares_the_next(name, scrap):
    end = "</entry>" if name == "reddit.atom" else "</item>"
    assert broken(read(name, end, scrap + end))[1:] == [False]


@pytest.mark.parametrize("markup", [DEEP, CROWDED], ids=["deep", "crowded"])
def test_html_past_a_limit_is_named_and_costs_only_its_own_row(markup):
    for name, old in [("reddit.html_thread", "NTA"), ("satire.article", "It won"), ("x.trends24.1", "Now")]:
        with pytest.raises(Refusal, match=r"^too_complex.*the limit is 10"):
            read(name, old, markup + old)
    assert broken(read("satire.posts", "<p>It", f"{markup}<p>It")) == [True, False]
    assert broken(read("reddit.atom", "My sister", markup.replace("<", "&lt;"))) == [True, False]
    assert broken(read("satire.rss", "<p>It won.</p>", markup, 2)) == [True, False]


@pytest.mark.parametrize("markup", ["<div>" * 1000, "</body></html>"], ids=["deep", "ended"])
def test_html_within_the_limits_keeps_its_text(markup):
    assert read("satire.posts", "It won.", f"It won.{markup}<p>Twice.")[0].piece.body == "It won.\n\nTwice."


def test_guessed_text_is_whole_or_refused():
    assert read("satire.unmarked_article", "</article>", "</html><p>And then it left.</p>")[0].body.endswith(
        "left."
    )
    with pytest.raises(Refusal, match=r"^too_complex.*body_selector"):
        read("satire.unmarked_article", "</article>", "<div>" * 300 + "<p>And then it left.</p>")


def test_a_deep_thread_keeps_every_comment_and_parent():
    reply = '<div class="thing comment" data-fullname="t1_d{}" data-author="a">'
    reply += '<div class="entry"><p class="md">x</p></div>'
    rows = read("reddit.html_thread", '<div class="child">', "".join(map(reply.format, range(1000))))
    assert [comment.parent_id for _, _, comment in rows[2:1001]] == [f"t1_d{n}" for n in range(999)]


def test_json_past_the_nesting_limit_says_so():
    with pytest.raises(Refusal, match="nested too deeply"):
        read("reddit.thread", '"replies": ""', f'"replies": {"[" * 5000}{"]" * 5000}')


def test_deep_json_within_the_limit_is_no_recursion_error():
    deep = "[" * 1000 + "]" * 1000
    assert read("satire.unmarked_article", '["NewsArticle"]', f'[{deep}, "NewsArticle"]')[0].body
    with pytest.raises(Refusal, match="may have changed"):
        read("google.interest.2", '"DAY"', deep)


def test_a_feed_entry_with_too_many_categories_is_refused():
    many = "".join(f"<category>c{n}</category>" for n in range(MAX_CATEGORIES + 1))
    with pytest.raises(Refusal, match=r"^too_complex.*too many categories"):
        read("satire.rss", "</item>", f"{many}</item>")


@pytest.mark.parametrize(
    ("name", "author"), [("reddit.html", "data-author"), ("reddit.atom", "author>")], ids=["html", "atom"]
)
def test_a_page_on_which_no_post_has_an_author_is_a_change(name, author):
    seed = TARGETS[name].seed.decode()
    rows = re.search(r'<entry.*</entry>|<div class="thing.*</a></div></div>', seed)[0]
    with pytest.raises(Refusal, match="may have changed"):
        read(name, rows, rows.replace(author, f"new{author}") * 2)


def test_a_chart_that_gives_new_tokens_for_the_same_videos_ends():
    page = json.loads(TARGETS["youtube.chart.1"].seed)
    run = RouteRun(
        YOUTUBE.chains[0][0], lambda seen: json_reply(page | {"nextPageToken": str(len(run.seen))}), 99
    )
    assert (len(run.gather(limit=0)), len(run.seen)) == (2, 6)


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("reddit.html", "data-score", "data-\x01 {a data-score"),
        ("satire.posts", ".test/goose/", ".test/goose\\u0000\\ud800/"),
        ("satire.atom", "&lt;p&gt;It won.&lt;/p&gt;", "<title>"),
        ("reddit.thread", '"c3"', '"\\ud800"'),
    ],
    ids=["odd attribute names", "odd characters in a link", "a summary of None", "an odd id in a stub"],
)
def test_findings_of_the_fuzzer_lose_no_record(name, old, new):
    target = TARGETS[name]
    found = target.check(target.seed.replace(old.encode(), new.encode(), 1))
    assert broken(found) == broken(target.read(target.seed))
