import json

import pytest
from parsel import Selector

from satirescout.board.app import create_app
from satirescout.cli.shortlist import made_shortlist
from satirescout.core.config import Config
from satirescout.core.errors import UsageError
from satirescout.library.library import Library
from satirescout.library.withdrawals import Withdrawal
from satirescout.reports.shortlist.documents import render_shortlist
from satirescout.reports.shortlist.folder import write_day
from satirescout.reports.shortlist.ranking import best_clusters, brief_clusters, build_shortlist
from satirescout.reports.shortlist.revision import revise_days
from tests.board.stock import HARM, ids, press, read
from tests.library.stories import stories
from tests.reports.libraries import CONFIG, post, store
from tests.reports.treatments import with_model, word_text
from tests.support.scenes import NOW
from tools.standin.llm import MODEL, OUTLINE_ANSWER, FakeLlm

BRIEFS = """
[[briefs]]
text = "a neglected dog"
name = "<b>Pets</b>"
[[briefs]]
text = "上司抢功"
[[briefs]]
text = "zzzqqq"
"""


@pytest.fixture
def library():
    with Library() as library:
        store(
            library, *stories(), post("held", title="Revenge at a wedding", selftext=f"At the wedding.{HARM}")
        )
        yield library


def configured(tmp_path, text, **settings):
    (tmp_path / "config.toml").write_text(text, "utf-8")
    return Config(fixed_now=NOW, config_path=tmp_path / "config.toml", **settings)


def test_a_brief_lists_what_fits_and_may_be_listed(library):
    def listed():
        return build_shortlist(library, CONFIG, brief="revenge at a wedding").entries

    assert listed()[0].id == "toast"
    assert {entry.id for entry in listed()} <= {"toast", "veil"}
    assert listed()[0].reasons[0] == "It is one of the closest to the brief “revenge at a wedding”."
    library.marks.set(library.stories.find("toast"), "rejected", NOW)
    assert [entry.id for entry in listed()] == ["veil"]


def test_each_standing_brief_has_a_section_and_no_story_stands_twice(library, tmp_path):
    config = configured(tmp_path, BRIEFS)
    chosen = [each for each in best_clusters(library, config, 9) if each.lead.key == "invoice"]
    assert [each.lead.key for each in brief_clusters(library, config, chosen)] == ["beagle"]
    shortlist = build_shortlist(library, config, 1, chosen)
    page = Selector(render_shortlist(shortlist, "html", "en").decode())
    pets, boss, nonsense = page.css("section[data-brief]")
    assert (ids(page), ids(pets), pets.css("h2::text").get()) == (
        ["invoice", "beagle"],
        ["beagle"],
        "Brief: <b>Pets</b>",
    )
    assert page.css(boss.css("a").attrib["href"]).attrib["data-id"] == "invoice"
    assert "Nothing fits" in nonsense.get()
    assert "# 选题方向：上司抢功" in render_shortlist(shortlist, "md", "zh").decode()
    assert "Brief: <b>Pets</b>\n1. AITA for keeping him?" in word_text(
        render_shortlist(shortlist, "docx", "en")
    )
    assert len(json.loads(render_shortlist(shortlist, "json", "en"))) == 1


def test_a_chinese_page_has_titles_and_synopses_in_its_sections_too(library, tmp_path, serve):
    server = serve(FakeLlm(answer=lambda asked: OUTLINE_ANSWER))
    config = configured(tmp_path, BRIEFS, lang="zh", llm_url=with_model(server).llm_url, llm_model=MODEL)
    page = Selector(render_shortlist(made_shortlist(library, config, 1, []), "html", "zh").decode())
    cards = page.css("section[data-brief] article").getall()
    assert len(cards) == 2
    assert all(OUTLINE_ANSWER[part] in card for card in cards for part in ("title", "synopsis"))


def test_a_withdrawn_story_leaves_a_days_section(library, tmp_path):
    config, day = configured(tmp_path, BRIEFS), tmp_path / "out" / "2026-01-01"
    day.mkdir(parents=True)
    write_day(day, [], library, build_shortlist(library, config, 1, []), "en")
    assert "beagle" in (day / "shortlist.html").read_text("utf-8")
    library.records.withdraw_stored([Withdrawal("beagle", "deleted", 0, 0)])
    assert revise_days(day.parent, library, "en") == [day]
    assert not any(b"beagle" in path.read_bytes() for path in day.iterdir())
    assert "My boss took the credit" in (day / "shortlist.html").read_text("utf-8")


def test_the_board_takes_a_brief_and_keeps_it_after_a_mark(library, tmp_path):
    client = create_app(library, configured(tmp_path, BRIEFS), top=1).test_client()
    assert {"beagle", "invoice"} <= set(ids(read(client, "/")))
    page = read(client, "/?brief=a neglected dog")
    assert ids(page) == ids(press(client, page, ".starred")) == ["beagle"]
    assert ids(read(client, "/library?theme=revenge"))[0] == "held"


@pytest.mark.parametrize("text", ['[[briefs]]\ntext = " "', '[[briefs]]\ntext = "a"\ntopp = 3', "briefs = 3"])
def test_a_bad_brief_is_named(library, tmp_path, text):
    with pytest.raises(UsageError, match="briefs"):
        build_shortlist(library, configured(tmp_path, text))
