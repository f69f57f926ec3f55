import threading
import time

import pytest
from playwright.sync_api import expect

from satirescout.board.app import create_app
from satirescout.library.withdrawals import Withdrawal
from tests.board import test_browser
from tests.board.stock import PASSWORD, press, read, send, text_of
from tests.board.test_browser import browse, chromium, gate, stocked  # noqa: F401 (fixtures)
from tests.reports.treatments import ENDING, stock_serial, with_model, word_text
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


@pytest.mark.slow
def test_a_logged_in_editor_gets_a_treatment_without_a_reload(browse, serial, serve, slow_model, monkeypatch):  # noqa: F811
    model, release = slow_model
    monkeypatch.setattr(test_browser, "CONFIG", with_model(serve(model)))
    serial.users.set_password("Mei", PASSWORD)

    def steps(page):
        page.goto("/story?id=first")
        page.fill("[name=name]", "Mei")
        page.fill("[name=password]", PASSWORD)
        page.keyboard.press("Enter")
        page.get_by_role("link", name="Writer's pack").click()
        page.get_by_role("button", name="Generate a treatment").click()
        page.locator("[data-waiting]").wait_for()
        page.evaluate("window.isSamePage = true")
        release.set()
        page.locator(".paywall").wait_for()
        expect(page.locator(".episode")).to_have_count(20)
        assert page.evaluate("window.isSamePage && document.documentElement.scrollWidth <= innerWidth")

    browse(steps, login=True, viewport=test_browser.PHONE)
