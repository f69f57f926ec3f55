"""The real command in real Chromium."""

import os
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.board.stock import HOSTILE, PAGES


@pytest.fixture
def browse(stocked, start_board):
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs chromium on PATH")
    url = start_board().stdout.readline().strip()

    def visit(steps, **options):
        with sync_playwright() as playwright:
            quiet = ["--disable-background-networking", "--disable-component-update"]
            browser = playwright.chromium.launch(executable_path=chromium, args=quiet)
            page = browser.new_page(base_url=url, **options)
            complaints, requested = [], []
            page.on("console", lambda message: complaints.append(message.text))
            page.on("pageerror", lambda error: complaints.append(str(error)))
            page.on("request", lambda request: requested.append(request.url))
            steps(page)
        assert not complaints
        assert all(each.startswith(url) for each in requested)

    # Playwright runs an event loop of its own, and the main thread has Twisted's.
    with ThreadPoolExecutor(1) as thread:
        yield lambda steps, **options: thread.submit(visit, steps, **options).result()


def test_keys_move_mark_and_undo_but_not_while_typing(browse, stocked):
    def press(page, key):
        with page.expect_navigation():
            page.keyboard.press(key)

    def steps(page):
        page.goto("/")
        expect(page.locator(".keys")).to_be_visible()
        second = page.locator("article").nth(1).get_attribute("data-id")
        page.keyboard.type("jjk")
        for key, verdict in zip(
            "suzrzz", ["starred", "used", "starred", "rejected", "starred", None], strict=True
        ):
            press(page, key)
            assert stocked.stories.find(second).verdict == verdict
        press(page, "Enter")
        expect(page.locator("article")).to_have_attribute("data-id", second)

        page.goto("/library")
        page.get_by_role("searchbox").press_sequentially("rus zeppelin")
        expect(page.get_by_role("searchbox")).to_have_value("rus zeppelin")
        assert not stocked.marks.used_or_rejected()

    browse(steps)


def test_buttons_work_without_javascript(browse, stocked):
    def steps(page):
        page.goto("/holds")
        expect(page.locator(".keys")).to_be_hidden()
        page.get_by_role("button", name="Clear").click()
        expect(page.get_by_role("status")).to_contain_text("Cleared")
        assert not stocked.stories.find("flagged").is_held
        page.get_by_role("button", name="Undo").click()
        expect(page.locator("article")).to_have_count(1)
        assert stocked.stories.find("flagged").is_held

    browse(steps, java_script_enabled=False)


def test_every_page_fits_a_phone_and_runs_no_scraped_text(browse):
    def steps(page):
        for address in PAGES:
            assert page.goto(address).ok
            assert page.evaluate("() => [document.documentElement.scrollWidth, window.ran]") == [375, None]
            expect(page.locator("body")).to_have_css("margin", "0px")
        page.goto("/")
        expect(page.locator("[data-id=hostile] h3")).to_have_text(HOSTILE)

    browse(steps, viewport={"width": 375, "height": 700})
