import json
import threading
import time

import pytest
from playwright.sync_api import expect

from satirescout.board.app import create_app
from satirescout.library.withdrawals import Withdrawal
from tests.board import test_browser
from tests.board.stock import PASSWORD, press, read, send, text_of
from tests.board.test_browser import browse, chromium, gate, stocked  # noqa: F401 (fixtures)
from tests.library.stories import STORIES, stories
from tests.reports.libraries import store
from tests.reports.treatments import ENDING, stock_serial, with_model, word_text
from tests.support.scenes import NOW
from tools.standin.llm import BILLING_ERRORS, OUTLINE_ANSWER, FakeLlm, treatment_answer

PAGE = "/treatment?id=first"


@pytest.fixture
def serial(stocked):  # noqa: F811
    return stock_serial(stocked)


@pytest.fixture
def slow_model():
    """It answers once the event is set."""
    release = threading.Event()
    yield FakeLlm(answer=lambda asked: release.wait(60) and treatment_answer()), release
    release.set()


def finished(client, address):
    give_up = time.monotonic() + 60
    while (page := read(client, address)).css("[data-waiting]"):
        assert time.monotonic() < give_up
        time.sleep(0.05)
    return page


def test_a_story_leads_to_its_pack_and_its_files_with_no_model(client, serial):
    page = read(client, read(client, "/story?id=second").css(".buttons a.button").attrib["href"])
    assert ENDING in text_of(page)
    assert not page.css(".generate")
    files = {link.css("::text").get(): client.get(link.attrib["href"]) for link in page.css(".downloads a")}
    assert list(files) == ["Markdown", "Web page", "Word", "JSON"]
    assert ENDING in word_text(files["Word"].data)
    assert client.post("/treatment/generate", data={"id": "first"}).status_code == 400


def test_the_board_answers_while_the_model_writes_and_a_second_press_costs_nothing(serial, serve, slow_model):
    model, release = slow_model
    client = create_app(serial, with_model(serve(model))).test_client()
    page = read(client, PAGE)
    assert send(client, page, ".generate button", episodes="101").status_code == 400
    assert not model.requests
    for _ in range(2):
        assert press(client, page, ".generate button").css("[data-waiting]")
    release.set()
    assert (len(finished(client, PAGE).css(".episode")), len(model.requests)) == (20, 1)


def test_a_failure_is_shown_and_can_be_tried_again(serial, serve):
    model = FakeLlm(BILLING_ERRORS["deepseek"], answer=lambda asked: treatment_answer())
    client = create_app(serial, with_model(serve(model))).test_client()
    for has_failed in (True, False):
        send(client, read(client, PAGE), ".generate button")
        page = finished(client, PAGE)
        assert ("a billing error" in text_of(page), not page.css(".episode")) == (has_failed, has_failed)


def test_a_held_story_is_marked_and_a_withdrawn_one_is_refused(serial, serve):
    client = create_app(serial, with_model(server := serve(FakeLlm()))).test_client()
    page = read(client, "/treatment?id=flagged")
    assert ("Self-harm" in text_of(page.css(".notice.failed")), page.css(".generate")) == (True, [])
    assert "HELD-" in client.get("/treatment/download?id=flagged&format=md").headers["Content-Disposition"]
    assert (client.post("/treatment/generate", data={"id": "flagged"}).status_code, server.seen) == (400, [])
    serial.records.withdraw_stored([Withdrawal("plain", "nsfw", 0, 0)])
    for address in ("/treatment?id=plain", "/treatment/download?id=plain&format=md"):
        response = client.get(address)
        assert (response.status_code, "marked adult" in response.text) == (400, True)


def test_the_chinese_board_generates_titles_only_when_told_and_then_shows_them(serial, serve):
    model = FakeLlm(answer=lambda asked: OUTLINE_ANSWER)
    client = create_app(serial, with_model(serve(model), lang="zh")).test_client()
    page = read(client, "/")
    assert not model.requests
    send(client, page, ".generate button")
    page = finished(client, "/")
    assert page.css(".translated b::text").getall() == [OUTLINE_ANSWER["title"]] * len(page.css("article"))
    assert not page.css(".generate")
    assert OUTLINE_ANSWER["synopsis"] in text_of(read(client, "/story?id=first"))


@pytest.mark.parametrize("address", ["/picks", "/story?id=first"])
def test_a_pick_or_any_story_is_put_into_chinese_for_every_page_that_lists_it(serial, serve, address):
    model = FakeLlm(answer=lambda asked: OUTLINE_ANSWER)
    client = create_app(serial, with_model(serve(model), lang="zh")).test_client()
    for key in ("first", "flagged"):
        serial.marks.set(serial.stories.find(key), "starred", NOW)
    send(client, read(client, address), ".generate button")
    assert not finished(client, address).css(".generate")
    for each in ("/picks", "/library", "/story?id=first"):
        page = read(client, each)
        assert page.css(".translated b::text").getall() == [OUTLINE_ANSWER["title"]]
        assert OUTLINE_ANSWER["synopsis"] in text_of(page.css("[data-id=first]"))
    assert OUTLINE_ANSWER["title"] in word_text(client.get("/picks/download?format=docx").data)
    assert not read(client, "/story?id=flagged").css(".generate")
    assert client.post("/outlines", data={"scope": "story", "id": "flagged"}).status_code == 400
    assert len(model.requests) == 1


@pytest.mark.slow
def test_two_editors_go_from_a_brief_to_a_treatment(browse, serial, serve, slow_model, monkeypatch):  # noqa: F811
    model, release = slow_model
    monkeypatch.setattr(test_browser, "CONFIG", with_model(serve(model)))
    store(serial, *stories())
    for name in ("Mei", "Ann"):
        serial.users.set_password(name, PASSWORD)

    def steps(mei, ann):
        for page, name in ((mei, "Mei"), (ann, "Ann")):
            page.goto("/")
            page.get_by_label("Name").fill(name)
            page.get_by_label("Password").fill(PASSWORD)
            page.keyboard.press("Enter")
        mei.get_by_role("searchbox").fill("a maid of honour's revenge on the bride")
        mei.keyboard.press("Enter")
        mei.wait_for_url("**/?brief=*")
        expect(mei.locator("article").first).to_have_attribute("data-id", "toast")
        mei.locator("[data-id=toast]").get_by_role("button", name="Star").click()
        expect(mei.get_by_role("status")).to_contain_text("Starred")
        mei.get_by_role("link", name="Picks").click()
        mei.get_by_label("Assignee").fill("Ann")
        mei.get_by_role("button", name="Assign").click()
        expect(mei.locator("#assigned [data-id=toast]")).to_be_visible()

        ann.get_by_role("link", name="Picks").click()
        ann.get_by_role("link", name="Ann", exact=True).click()
        expect(ann.locator("#assigned .who")).to_have_text("Starred by Mei · Assigned to Ann")
        ann.get_by_role("link", name="Writer's pack").click()
        ann.get_by_role("button", name="Generate a treatment").click()
        ann.locator("[data-waiting]").wait_for()
        mei.get_by_role("link", name="Writer's pack").click()
        for page in (mei, ann):
            page.locator("[data-waiting]").wait_for()
            page.evaluate("window.isSamePage = true")
        release.set()
        for page in (mei, ann):
            page.locator(".paywall").wait_for()
            expect(page.locator(".episode")).to_have_count(20)
            assert page.evaluate("window.isSamePage && document.documentElement.scrollWidth <= innerWidth")
        with ann.expect_download() as download:
            ann.get_by_role("link", name="Word").click()
        pack = word_text(download.value.path().read_bytes())
        assert all(each in pack for each in ("Assigned to Ann", "Rung 20", STORIES["toast"][1]))

    browse(steps, login=True, viewport=test_browser.PHONE)
    (request,) = model.requests
    assert json.loads(request["messages"][1]["content"])["parts"][0]["text"] == STORIES["toast"][1]
