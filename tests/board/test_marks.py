"""A mark is bound to what the person saw, and a story's copies and episodes share it."""

import pytest

from satirescout.library.marks import StaleChangeError
from satirescout.reports.desk.changes import Desk
from tests.board.stock import HARM, MORE_HARM, flagged, ids, press, read, text_of
from tests.reports.libraries import CONFIG, post, store, tale
from tests.support.scenes import NOW


def verdict(library, key):
    return library.stories.find(key).verdict


def test_undo_walks_back_through_each_earlier_state(client, stocked):
    page = press(client, read(client, "/"), "[data-id=plain] .starred")
    page = press(client, page, "[data-id=plain] .used")
    assert set(ids(page)) == {"other", "hostile"}
    page = press(client, page, ".done button")
    assert ("plain" in ids(page), verdict(stocked, "plain")) == (True, "starred")
    assert not press(client, page, ".done button").css(".done")
    assert verdict(stocked, "plain") is None


def test_a_form_sent_twice_is_one_change_with_one_undo(client, stocked):
    page = press(client, read(client, "/"), "[data-id=plain] .starred")
    press(client, page, "[data-id=plain] .rejected")
    page = press(client, page, "[data-id=plain] .rejected")
    press(client, page, ".done button")
    press(client, page, ".done button")
    assert [event.value for event in stocked.activity.of(["plain"])] == ["starred", "rejected", "starred"]


def test_a_stale_tab_changes_nothing_and_says_what_happened(client, stocked):
    stale = read(client, "/")
    stocked.marks.set(stocked.stories.find("plain"), "used", NOW, author="Mei")
    said = text_of(press(client, stale, "[data-id=plain] .starred").css("[role=alert]"))
    assert all(words in said for words in ("Nothing was changed", "now used", "Mei", "the ladder"))
    client.post("/mark", data={"id": "plain", "mark": "none"})
    assert verdict(stocked, "plain") == "used"


def test_undo_spares_a_later_mark(client, stocked):
    page = press(client, read(client, "/"), "[data-id=plain] .starred")
    stocked.marks.set(stocked.stories.find("plain"), "used", NOW)
    assert "now used" in text_of(press(client, page, ".done button").css("[role=alert]"))
    assert verdict(stocked, "plain") == "used"


def test_of_two_marks_made_at_once_the_second_is_refused(stocked):
    desk = Desk(stocked, CONFIG)
    state = desk.state_of(stocked.stories.find("plain"))
    desk.mark(state, "used", state.seen)
    with pytest.raises(StaleChangeError):
        desk.mark(state, "starred", state.seen)
    assert verdict(stocked, "plain") == "used"


@pytest.mark.parametrize(("mark", "is_listed"), [("cleared", True), ("rejected", False)])
def test_a_hold_waits_with_its_evidence_for_a_person(client, mark, is_listed):
    holds = read(client, "/holds")
    assert ids(holds) == ["flagged"]
    assert "kill himself" in holds.css(".evidence dd::text").get()
    assert read(client, "/story?id=flagged").xpath("//dl[@class='evidence']/following::article")
    holds = press(client, holds, f"button[value={mark}]")
    assert not ids(holds)
    assert ("flagged" in ids(read(client, "/"))) == is_listed
    assert ids(press(client, holds, ".done button")) == ["flagged"]


def test_only_what_was_shown_is_cleared(client, stocked):
    before = read(client, "/holds")
    store(stocked, flagged("flagged", MORE_HARM, hours_later=1))
    after = press(client, before, "[value=cleared]")
    assert "read its evidence again" in text_of(after.css("[role=alert]"))
    assert ["kill himself" in each for each in after.css(".evidence dd::text").getall()] == [True, False]
    assert "kill myself tonight" in text_of(after.css(".evidence"))
    client.post("/mark", data={"id": "flagged", "mark": "cleared"})
    assert stocked.stories.find("flagged").is_held
    press(client, after, "[value=cleared]")
    assert not stocked.stories.find("flagged").is_held


def test_undoing_a_hold_does_not_clear_what_came_since(client, stocked):
    stocked.marks.set(stocked.stories.find("flagged"), "cleared", NOW)
    page = press(client, read(client, "/story?id=flagged"), "[value=held]")
    store(stocked, flagged("flagged", MORE_HARM, hours_later=1))
    press(client, page, ".done button")
    assert stocked.stories.find("flagged").is_held


def test_evidence_that_came_after_a_clearance_is_shown_first_as_new(client, stocked):
    press(client, read(client, "/holds"), "[value=cleared]")
    store(stocked, flagged("flagged", MORE_HARM, hours_later=1))
    page = read(client, "/holds")
    assert "kill myself tonight" in page.css(".evidence dd::text").get()
    assert page.css(".evidence dt:first-child .tag::text").getall() == ["new"]


def test_rejecting_a_held_update_says_that_the_starred_original_goes_too(client, stocked):
    store(
        stocked,
        post(
            "sequel",
            10,
            author="sample_plain",
            title="UPDATE: AITA for keeping the ladder?",
            selftext=tale(1) + HARM,
        ),
    )
    stocked.marks.set(stocked.stories.find("plain"), "starred", NOW)
    holds = read(client, "/holds")
    assert holds.css("[data-id=sequel] .starred").attrib["aria-pressed"] == "true"
    assert holds.css("[data-id=sequel] .along a::attr(href)").getall() == ["/story?id=plain"]
    holds = press(client, holds, "[data-id=sequel] .rejected")
    assert holds.css(".done .along a::attr(href)").getall() == ["/story?id=plain"]
    assert ids(read(client, "/library?state=starred")) == []
    press(client, holds, ".done button")
    assert (verdict(stocked, "plain"), "plain" in ids(read(client, "/"))) == ("starred", True)


@pytest.mark.parametrize("title", ["AITA for keeping the ladder?", "My neighbour and I fell out"])
def test_copies_show_one_state_even_one_that_came_after_the_mark(client, stocked, title):
    press(client, read(client, "/"), "[data-id=plain] .starred")
    store(
        stocked, post("repost", 5, "tifu", title=title, selftext=tale("plain", edit_every=30), author="x_y")
    )
    page = read(client, "/library?source=tifu")
    assert page.css("[data-id=repost] .starred").attrib["aria-pressed"] == "true"
    press(client, page, "[data-id=repost] .used")
    assert (verdict(stocked, "plain"), verdict(stocked, "repost")) == ("used", "used")
    assert ids(read(client, "/picks")) == ["plain"]


def test_a_star_of_the_first_release_is_shown_on_a_copy_under_another_title(client, stocked):
    with stocked.database.writing() as connection:
        connection.exec_driver_sql("INSERT INTO marks (key, verdict, at) VALUES ('plain', 'starred', 1)")
    store(stocked, post("repost", 5, "tifu", title="Ladders", selftext=tale("plain")))
    assert read(client, "/library?source=tifu").css("[data-id=repost] .starred[aria-pressed=true]")


def test_the_verdict_of_a_purged_story_is_shown_on_its_copy_and_can_be_taken_back(client, stocked):
    press(client, read(client, "/"), "[data-id=plain] .rejected")
    stocked.records.forget(["plain"])
    store(stocked, post("repost", title="Ladders", selftext=tale("plain")))
    assert "repost" not in ids(read(client, "/"))
    press(client, read(client, "/story?id=repost"), ".rejected[aria-pressed=true]")
    assert "repost" in ids(read(client, "/"))
