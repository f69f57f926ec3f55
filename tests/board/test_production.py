"""A pick's notes, assignee, result and history, and the file of starred stories."""

import io

import pytest
from docx import Document
from openpyxl import load_workbook
from parsel import Selector

from satirescout.core.errors import UsageError
from satirescout.reports.desk.changes import Desk
from tests.board.stock import HOSTILE, ids, press, read, send, text_of
from tests.reports.libraries import CONFIG, post, store
from tests.support.scenes import NOW

STORY = "/story?id=plain"
ASSIGN, RESULT, NOTE = (f"form[action='/{name}'] button" for name in ("assign", "result", "note"))


def stages(client, address="/picks"):
    sections = read(client, address).css("section")
    return {each.attrib["id"]: ids(each) for each in sections if ids(each)}


def test_a_story_moves_through_the_stages_and_keeps_its_history(client):
    page = press(client, read(client, STORY), ".starred")
    assert stages(client) == {"starred": ["plain"]}
    press(client, read(client, "/picks"), ASSIGN, assignee=" 小美 ")
    page = read(client, STORY)
    press(client, read(client, "/story?id=other"), ASSIGN, assignee="Ann")
    assert stages(client, "/picks?assignee=小美") == {"assigned": ["plain"]}
    page = press(client, press(client, page, NOTE, note=HOSTILE), ".used")
    assert stages(client) == {"assigned": ["other"], "in_production": ["plain"]}
    page = press(client, page, RESULT, link="https://video.example/1", views="35万")
    assert stages(client) == {"assigned": ["other"], "released": ["plain"]}
    assert "350K views" in text_of(read(client, "/picks").css(".result"))
    assert page.css(".history p::text").getall() == [
        "Views: 350,000",
        "Link: https://video.example/1",
        "Used",
        HOSTILE,
        "Assigned to 小美",
        "Starred",
    ]
    assert HOSTILE not in text_of(press(client, page, "[action='/note/remove'] button").css(".history"))


def test_a_result_is_still_shown_when_its_story_has_left_the_library(client, stocked):
    press(client, press(client, read(client, STORY), ".used"), RESULT, views="900")
    stocked.records.forget(["plain"])
    assert text_of(read(client, "/picks").css(".removed")) == "plain 900 views"


def test_a_stale_form_overwrites_nothing(client, stocked):
    stale = press(client, read(client, STORY), ".used")
    press(client, stale, ASSIGN, assignee="Ann")
    refused = send(client, stale, ASSIGN, assignee="Bo")
    assert (refused.status_code, "Ann" in text_of(Selector(refused.text).css("#problem"))) == (409, True)
    press(client, stale, RESULT, link="https://video.example/1")
    page = press(client, stale, RESULT, views="7")
    assert page.css("aside input[id]::attr(value)").getall() == ["Ann", "https://video.example/1", "7"]


@pytest.mark.parametrize(
    ("link", "views"),
    [
        *(
            (link, "1")
            for link in ("javascript:alert(1)", "video.example", "http://[", "https://a.example/ b")
        ),
        *((None, views) for views in ("-1", "1.5", "12.000", "1,2", "many", "9" * 20, "9999999b", "²x")),
    ],
)
def test_a_bad_result_is_refused_whole(stocked, link, views):
    desk = Desk(stocked, CONFIG)
    with pytest.raises(UsageError):
        desk.record_result(desk.state_of(stocked.stories.find("plain")), link, views)
    assert stocked.activity.of(["plain"]) == []


def test_views_are_read_as_platforms_show_them(stocked):
    desk, stored = Desk(stocked, CONFIG), stocked.stories.find("plain")
    for typed, count in {"0": 0, "12,400": 12_400, "1.2M": 1_200_000, "８.２万": 82_000, "": None}.items():
        desk.record_result(desk.fresh_state(stored), None, typed)
        assert desk.fresh_state(stored).production.views == count


def _words_of(form, content):
    if form == "html":
        return text_of(Selector(content.decode()).css("main"))
    if form == "xlsx":
        cells = [cell for row in load_workbook(io.BytesIO(content)).active.rows for cell in row]
        assert all(cell.data_type != "f" for cell in cells)
        return " ".join(str(cell.value) for cell in cells)
    document = Document(io.BytesIO(content))
    cells = [cell for table in document.tables for row in table.rows for cell in row.cells]
    return " ".join(each.text for each in (*document.paragraphs, *cells))


def test_each_download_has_every_starred_story_but_no_held_one(client, stocked):
    store(stocked, *(post(f"more{n}", title=f"AITA, case {n} of mine?") for n in range(11)))
    for key in ("hostile", "flagged", *(f"more{n}" for n in range(11))):
        stocked.marks.set(stocked.stories.find(key), "starred", NOW)
    page = press(client, read(client, "/story?id=hostile"), ASSIGN, assignee="=Ann")
    press(client, page, NOTE, note="Open on the \x0bladder.\ufffe")
    links = read(client, "/picks").css(".downloads a::attr(href)").getall()
    assert len(links) == 3
    for link in links:
        with client.get(link) as response:
            words = _words_of(link.rpartition("=")[2], response.data)
        assert response.headers["Content-Disposition"].startswith("attachment")
        assert all(
            each in words for each in (HOSTILE, "=Ann", "Open on the", *(f"case {n} of" for n in range(11)))
        )
        assert not any(each in words for each in ("over flagged", "keeping the ladder"))
