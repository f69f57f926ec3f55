import os
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import sync_playwright

from satirescout.reports.trend_report import TrendReport
from tests.reports.test_trend_report import trend


def test_a_rows_name_and_growth_fit_a_phone_together():
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs chromium on PATH")
    figures = {"growth_7d": 101.5, "views_or_posts": 123_456_789, "unit": "views"}
    html = TrendReport(
        [trend("averylongmadeuphashtag" * 3, themes=["strong_female_lead"], **figures)]
    ).render("html")

    def visible_cells():
        with sync_playwright() as playwright:
            quiet = ["--disable-background-networking", "--disable-component-update"]
            browser = playwright.chromium.launch(executable_path=chromium, args=quiet)
            page = browser.new_page(viewport={"width": 360, "height": 740})
            page.set_content(html)
            return [(cell.inner_text(), cell.bounding_box()) for cell in page.locator("td:visible").all()]

    # Playwright runs an event loop of its own, and the main thread has Twisted's.
    with ThreadPoolExecutor(1) as thread:
        (_, name, growth) = cells = thread.submit(visible_cells).result()
    assert ("123.5M views" in name[0], growth[0]) == (True, "101.50×")
    assert all(box["x"] + box["width"] <= 360 for _, box in cells)
