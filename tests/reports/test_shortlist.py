import csv
import io
import json

import pytest
from openpyxl import load_workbook
from parsel import Selector

from satirescout.analysis.story_cards.word_lists import word_lists
from satirescout.core.config import Config
from satirescout.library.library import Library
from satirescout.library.rows import row_of
from satirescout.library.rules import rules_version
from satirescout.library.search.filters import Search
from satirescout.records import SatirePiece
from satirescout.reports.i18n import phrasebook
from satirescout.reports.shortlist.clusters import cluster_of
from satirescout.reports.shortlist.digest import digest
from satirescout.reports.shortlist.documents import render_shortlist
from satirescout.reports.shortlist.ranking import build_shortlist
from satirescout.reports.templating import markdown_text
from tests.reports.libraries import CONFIG, post, store, tale
from tests.support.scenes import NOW

FLAGGED = " Later he told me he wanted to kill himself."


def listed(library, top=50, config=CONFIG):
    return {entry.id: entry for entry in build_shortlist(library, config, top).entries}


def mark(library, key, verdict):
    library.marks.set(library.stories.find(key), verdict, NOW)


def piece(slug, headline, **source):
    source = {"site": "The Onion", "url": f"https://theonion.com/{slug}/", "crawl_time": NOW, **source}
    return SatirePiece(headline=headline, source=source)


def test_a_lightly_edited_repost_is_one_entry_credited_to_the_first_telling(library):
    repost = post(
        "again", 50, "AITAH", selftext=tale("first", edit_every=12) + " Edit: thanks all!", score=9000
    )
    store(library, repost, post("first", 500), post("other"), post("twin", title=repost.content.title))
    entries = listed(library)
    assert set(entries) == {"first", "other", "twin"}
    assert [copy.id for copy in entries["first"].copies] == ["again"]


@pytest.mark.parametrize("verdict", ["used", "rejected"])
def test_what_is_spent_never_returns_nor_do_its_copies_even_after_a_purge(library, verdict):
    store(library, post("first"), post("other"))
    mark(library, "first", verdict)
    mark(library, "other", verdict)
    mark(library, "other", "none")
    store(library, post("first", score=5000))
    assert set(listed(library)) == {"other"}
    library.records.forget(["first"])
    store(library, post("again", title="A new title", selftext=tale("first", edit_every=12)))
    assert set(listed(library)) == {"other"}


@pytest.mark.parametrize(
    "fields",
    [
        {"title": "UPDATE: AITA for hiding the made-up piano from my cousin?"},
        {"title": "[Update] it got worse", "author": "sample_first"},
        {"title": "Update on the piano", "selftext": "See https://redd.it/first " + tale("later")},
    ],
)
def test_an_update_joins_its_original(library, fields):
    original = post("first", 900, title="AITA for hiding the made-up piano from my cousin?")
    store(
        library,
        original,
        post("later", **fields),
        post("phone", title="AITA for refusing to update my phone?"),
    )
    entries = listed(library)
    assert set(entries) == {"first", "phone"}
    assert ([each.id for each in entries["first"].episodes], entries["first"].card.format) == (
        ["later"],
        "serial",
    )


def test_a_flagged_story_and_its_copies_wait_until_it_is_cleared(library):
    store(library, post("held", 90, selftext=tale("held") + FLAGGED), post("copy", selftext=tale("held")))
    assert (listed(library), library.stories.count_held()) == ({}, 1)
    mark(library, "held", "starred")
    assert [each.key for each in library.search.stories(Search(state="held"))] == ["held"]
    mark(library, "held", "cleared")
    assert listed(library)["held"].starred
    store(
        library, post("held", 90, selftext=tale("held") + FLAGGED + " My husband punched me and choked me.")
    )
    assert listed(library) == {}


def test_variety_changes_the_order_but_no_score_and_never_shortens_the_list(library):
    store(
        library, *(post(f"a{n}", selftext=tale("a") if n > 150 else tale(n), score=3000) for n in range(300))
    )
    alone = listed(library, 152)
    store(library, post("tifu", 200, "tifu"), piece("news", "Rates Rise Again", section="American Voices"))
    entries = listed(library, 153)
    assert (len(alone), set(entries) - set(alone)) == (152, {"tifu"})
    assert all(entries[key].score == entry.score for key, entry in alone.items())
    order = list(entries.values())
    assert any(entry.score > entries["tifu"].score for entry in order[order.index(entries["tifu"]) :])


def test_weights_come_from_the_config(library, tmp_path):
    store(
        library, post("old", 2000, score=20000, num_comments=5000), post("fresh", 1, score=1, num_comments=0)
    )
    orders = []
    for weights in ("drama = 50", "freshness = 50"):
        (tmp_path / "team.toml").write_text(f"[ranking]\n{weights}\n")
        orders.append(list(listed(library, config=Config(fixed_now=NOW, config_path=tmp_path / "team.toml"))))
    assert orders == [["old", "fresh"], ["fresh", "old"]]


def test_scraped_text_stays_text_in_every_format(library):
    title = '=CMD("x") <script>alert(1)</script> <!channel> \x07é'
    store(library, post("a", title=title), piece("x", "Made-Up Man Waits", url="javascript:alert(1)"))
    shortlist = build_shortlist(library, CONFIG)
    page = Selector(render_shortlist(shortlist, "html", "en").decode())
    assert (len(page.css("article")), page.css("script, a[href^=javascript]")) == (2, [])
    rows = csv.DictReader(io.StringIO(render_shortlist(shortlist, "csv", "en").decode("utf-8-sig")))
    assert "'" + title.replace("\x07", " ") in [row["title"] for row in rows]
    sheet = load_workbook(io.BytesIO(render_shortlist(shortlist, "xlsx", "en"))).active
    assert {cell.data_type for row in sheet for cell in row} <= {"s", "n"}
    assert [cell.hyperlink.target[:6] for row in sheet for cell in row if cell.hyperlink] == ["https:"]
    assert "<!channel>" not in digest(shortlist, "slack", "en")["text"]
    assert title in [entry["title"] for entry in json.loads(render_shortlist(shortlist, "json", "en"))]


def test_clearing_a_repost_does_not_show_a_telling_that_is_still_held(library):
    worse = FLAGGED + " My husband punched me and choked me."
    store(
        library,
        post("first", 90, selftext=tale("first") + worse),
        post("again", selftext=tale("first") + FLAGGED),
    )
    mark(library, "again", "cleared")
    assert [(entry.id, entry.copies) for entry in listed(library).values()] == [("again", [])]
    mark(library, "first", "cleared")
    assert [copy.id for copy in listed(library)["first"].copies] == ["again"]


def test_a_held_update_and_its_reposts_are_no_part_of_an_entry_until_cleared(library):
    title = "AITA for hiding the made-up piano from my cousin?"
    store(
        library,
        post("first", 900, title=title),
        post("dodge", 80, title=f"UPDATE: {title}", selftext=tale("later")),
        post("later", 70, title=f"UPDATE: {title}", selftext=tale("later") + FLAGGED),
    )
    (entry,) = listed(library).values()
    assert (entry.id, entry.episodes, entry.copies) == ("first", [], [])
    mark(library, "later", "cleared")
    (entry,) = listed(library).values()
    assert (len(entry.episodes), entry.copies) == (1, [])


def test_any_top_lists_all_that_is_eligible(library):
    store(library, post("a"), post("b"))
    assert set(listed(library, 10**30)) == {"a", "b"}


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_every_format_has_the_premise_the_date_and_the_episodes(library, lang):
    title = "AITA for hiding the made-up piano from my cousin?"
    joke = piece("nap", "Area Man Naps Through Own Parade", published_at="2013-06-20T00:00:00Z")
    store(library, joke, post("first", 900, title=title), post("later", title=f"UPDATE: {title}"))
    shortlist = build_shortlist(library, CONFIG)
    (premise,) = [entry.premise for entry in shortlist.entries if entry.premise]
    sheet = load_workbook(io.BytesIO(render_shortlist(shortlist, "xlsx", lang))).active
    texts = [render_shortlist(shortlist, form, lang).decode() for form in ("json", "md", "html", "csv")]
    for text in [*texts, str(list(sheet.values))]:
        assert [fact for fact in (premise, "2013-06-20", "/comments/later/") if fact not in text] == []
    assert all(sheet.row_dimensions[row].height > 30 for row in range(2, sheet.max_row + 1))
    assert [heading.isascii() for heading in next(sheet.values)] == [lang == "en"] * sheet.max_column


def test_a_huge_title_is_whole_in_json_and_cut_where_people_read_it(library_location):
    title = "w" * 32_767 + "=1+1" + "w" * 7000
    # The default engine, since the fast one takes such a title for gibberish and would not list it.
    with Library(library_location) as library:
        store(library, post("a", title=title), piece("b", "Man Says " + "Blah " * 7900, site=title))
        shortlist = build_shortlist(library, CONFIG)
    assert title in [entry["title"] for entry in json.loads(render_shortlist(shortlist, "json", "en"))]
    rows = list(csv.reader(io.StringIO(render_shortlist(shortlist, "csv", "en").decode())))
    assert (len(rows), max(len(cell) for row in rows for cell in row) < 32_767) == (3, True)
    shown = [render_shortlist(shortlist, form, "en") for form in ("md", "html")]
    shown += [json.dumps(digest(shortlist, service, "en")) for service in ("slack", "feishu")]
    assert max(map(len, shown)) < 20_000


def test_markdown_makes_no_link_and_moves_no_cursor():
    said = markdown_text("see www.example.test or https://example.test \x1b[2J\u202e")
    assert said == r"see www\.example.test or https\://example.test \[2J"


@pytest.mark.parametrize(
    ("title", "days", "joins"),
    [
        ("Update: my neighbour's goat ate the wreath and I have forgiven it", 300, False),
        ("Update: my neighbour's goat ate the wreath and I have forgiven it", 3, False),
        ("Update: it got worse", 300, False),
        ("Update: my cousin found the piano", 300, True),
    ],
)
def test_the_same_author_is_not_enough_to_make_an_update(library, title, days, joins):
    first = post("first", 50 + 24 * days, title="AITA for hiding the made-up piano from my cousin?")
    store(
        library, first, post("later", title=title, author="sample_first", selftext="It is all settled now.")
    )
    mark(library, "first", "rejected")
    assert set(listed(library)) == (set() if joins else {"later"})


def test_copies_and_episodes_have_one_state_from_whichever_is_asked(library):
    title = "AITA for hiding the made-up piano from my cousin?"
    store(
        library,
        post("first", 900, title=title),
        post("again", 500, title=title, selftext=tale("first", edit_every=12)),
        post("later", title=f"UPDATE: {title}", selftext=tale("later") + FLAGGED),
    )
    mark(library, "later", "starred")
    for key in ("first", "again", "later"):
        cluster = cluster_of(library, library.stories.find(key))
        assert (len(cluster.everyone), cluster.verdict) == (3, "starred")
    assert listed(library)["first"].starred


def test_text_that_is_not_a_story_is_never_listed(library):
    store(library, post("notice"), post("story"))
    notice = library.stories.find("notice").story
    notice.drama.is_story = False
    library.records.save([row_of(notice, "run", rules=rules_version(CONFIG))])
    assert set(listed(library)) == {"story"}


def test_every_listed_place_and_role_has_a_chinese_name():
    places, roles = word_lists("places"), word_lists("roles")
    words = {
        "place": [*places["places"].split(","), *places["also"].values()],
        "role": [*",".join(roles[each] for each in ("F", "M", "either")).split(","), *roles["plain"]],
    }
    assert {f"{kind}.{word.strip()}" for kind in words for word in words[kind]} <= phrasebook("zh").keys()
