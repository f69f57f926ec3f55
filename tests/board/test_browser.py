"""The board in real Chromium, served by Waitress on the loopback address."""

import os
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect, sync_playwright
from waitress.server import create_server

from satirescout.board.app import create_app
from satirescout.library.library import Library
from tests.board.stock import HOSTILE, PAGES, PASSWORD, add_run, flagged, stock
from tests.reports.libraries import CONFIG, post, store
from tests.support.scenes import NOW

pytestmark = pytest.mark.slow

PHONE = {"width": 375, "height": 700}
# Whether a click would reach the next Clear, 0.3 and 0.6 seconds after a change. With no script, this is the guard.
CLICKS_JUST_AFTER_A_CHANGE = """() => {
  const main = document.querySelector("main");
  main.replaceWith(main.cloneNode(true));
  const button = document.querySelector("[value=cleared]");
  const { x, y } = button.getBoundingClientRect();
  const [animation] = document.querySelector("main").getAnimations();
  return [300, 600].map((time) => {
    animation.currentTime = time;
    return document.elementFromPoint(x + 9, y + 9) === button;
  });
}"""


@pytest.fixture
def stocked(tmp_path):
    """On SQLite alone: the other tests of the board run on both databases."""
    with Library(str(tmp_path / "library.db")) as library:
        yield stock(library)


@pytest.fixture(scope="module")
def chromium():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs chromium on PATH")
    quiet = ["--disable-background-networking", "--disable-component-update"]
    # Playwright runs an event loop of its own, and the main thread has Twisted's.
    with ThreadPoolExecutor(1) as thread:
        playwright = thread.submit(lambda: sync_playwright().start()).result()
        browser = thread.submit(playwright.chromium.launch, executable_path=path, args=quiet).result()
        yield thread, browser
        thread.submit(browser.close).result()
        thread.submit(playwright.stop).result()


@pytest.fixture
def gate():
    """While it is cleared, the server holds back its answers."""
    event = threading.Event()
    event.set()
    return event


@pytest.fixture
def browse(stocked, chromium, gate):
    """Run `steps` with one page for each of its parameters, each in a browser profile of its own."""
    thread, browser = chromium

    def visit(steps, url, expected, options):
        pages = [browser.new_page(base_url=url, **options) for _ in range(steps.__code__.co_argcount)]
        complaints, requested = [], []
        for page in pages:
            page.on("console", lambda message: complaints.append(message.text))
            page.on("pageerror", lambda error: complaints.append(str(error)))
            page.on("request", lambda request: requested.append(request.url))
        try:
            steps(*pages)
        finally:
            for page in pages:
                page.close()
        assert [each for each in complaints if not (expected and expected in each)] == []
        assert all(each.startswith(url) for each in requested)

    def run(steps, top=10, login=False, expected="", **options):
        app, sockets = create_app(stocked, CONFIG, top, login=login), {}
        app.before_request(lambda: gate.wait(30) and None)
        server = create_server(app, sockets, host="127.0.0.1", port=0, asyncore_loop_timeout=0.05)
        serving = threading.Thread(target=server.run, daemon=True)
        serving.start()
        try:
            thread.submit(
                visit, steps, f"http://127.0.0.1:{server.effective_port}/", expected, options
            ).result()
        finally:
            gate.set()
            server.task_dispatcher.shutdown()
            server.trigger.pull_trigger(lambda: [each.close() for each in list(sockets.values())])
            serving.join(30)

    return run


def settle(page):
    page.locator("body:not([aria-busy])").wait_for()


def type_keys(page, keys):
    for key in keys:
        page.keyboard.press(key)
        settle(page)


def listed(page):
    return [each.get_attribute("data-id") for each in page.locator("article").all()]


def marks_made(library):
    return [(event.key, event.value) for event in library.activity.all_of("mark")]


def add_stories(library, count, **fields):
    store(library, *(post(f"more{n}", title=f"AITA, case {n} of mine?", **fields) for n in range(count)))


def test_keys_move_mark_and_undo_without_a_reload_but_not_while_typing(browse, stocked):
    def steps(page):
        page.goto("/")
        expect(page.locator(".keys")).to_be_visible()
        page.evaluate("window.isSamePage = true")
        second = listed(page)[1]
        page.keyboard.type("jjk")
        for key, verdict in zip(
            "suzrzz", ["starred", "used", "starred", "rejected", "starred", None], strict=True
        ):
            type_keys(page, key)
            assert stocked.stories.find(second).verdict == verdict
        assert page.evaluate("window.isSamePage")
        page.keyboard.press("Enter")
        page.wait_for_url(f"**/story?id={second}")

        page.goto("/library")
        page.get_by_role("searchbox").press_sequentially("rus zeppelin")
        expect(page.get_by_role("searchbox")).to_have_value("rus zeppelin")
        assert not stocked.marks.verdicts()

    browse(steps)


def test_a_stale_tab_does_not_erase_a_verdict(browse, stocked):
    def steps(first, second):
        first.goto("/")
        second.goto("/")
        first.locator("[data-id=plain] .used").click()
        expect(first.get_by_role("status")).to_contain_text("Used")
        second.locator("[data-id=plain] .starred").click()
        expect(second.get_by_role("alert")).to_contain_text("It is now used")
        # The story has left the list, and the next key must not fall on another.
        type_keys(second, "r")
        assert marks_made(stocked) == [("plain", "used")]

    browse(steps)


def test_the_cursor_follows_its_story_when_a_scout_reorders_the_list(browse, stocked):
    def steps(page):
        page.goto("/")
        first = listed(page)[0]
        add_stories(stocked, 4, hours=1, score=90_000, num_comments=40_000)
        type_keys(page, "s")
        assert listed(page)[0] != first
        type_keys(page, "u")
        assert marks_made(stocked) == [(first, "starred"), (first, "used")]

    browse(steps, top=2)


@pytest.mark.parametrize("viewport", [{"width": 1280, "height": 720}, PHONE], ids=["desk", "phone"])
def test_a_key_acts_on_the_story_in_view_or_not_at_all(browse, stocked, gate, viewport):
    add_stories(stocked, 5)

    def steps(page):
        page.goto("/")
        order = listed(page)
        page.keyboard.press("j")
        page.keyboard.press("Enter")
        page.wait_for_url(f"**/story?id={order[1]}")
        page.go_back()
        expect(page.locator(".current h3")).to_be_in_viewport()
        expect(page.locator(".current article")).not_to_have_css("box-shadow", "none")
        type_keys(page, "r")
        assert marks_made(stocked) == [(order[1], "rejected")]

        # Keys that are pressed before the answer has come.
        gate.clear()
        page.keyboard.type("sjr")
        gate.set()
        settle(page)
        assert marks_made(stocked)[1:] == [(order[2], "starred"), (order[3], "rejected")]
        gate.clear()
        page.keyboard.type("su")
        gate.set()
        settle(page)
        assert marks_made(stocked)[3:] == [(order[4], "starred"), (order[4], "used")]

        page.mouse.wheel(0, -20_000)
        page.wait_for_function("() => scrollY === 0")
        type_keys(page, "r")
        assert len(marks_made(stocked)) == 5
        type_keys(page, "r")
        assert marks_made(stocked)[5:] == [(order[0], "rejected")]

    browse(steps, viewport=viewport)


@pytest.mark.parametrize("has_script", [True, False])
def test_a_double_click_is_one_change(browse, stocked, has_script):
    store(stocked, flagged("held1"), flagged("held2"))

    def double_click(page, selector, done):
        """Once as fast as can be, or with the second click on the page that answers the first."""
        button = page.locator(selector).first
        if is_quick:
            button.dblclick()
        else:
            button.hover()
            page.mouse.down()
            page.mouse.up()
        expect(page.locator("body")).to_contain_text(done)
        if not is_quick and has_script:
            page.mouse.down(click_count=2)
            page.mouse.up(click_count=2)
        settle(page)

    def steps(page):
        page.goto("/holds")
        held = listed(page)[0]
        double_click(page, "[value=cleared]", "Cleared:")
        assert page.evaluate(CLICKS_JUST_AFTER_A_CHANGE) == [False, True]
        page.goto("/library")
        first = page.locator(".starred").first.evaluate("button => button.closest('article').dataset.id")
        double_click(page, f"[data-id={first}] .starred", "Starred:")
        double_click(page, f"[data-id={first}] .used", "Used:")
        double_click(page, ".done button", "Starred:")
        assert marks_made(stocked)[-4:] == [
            (held, "cleared"),
            *((first, each) for each in ("starred", "used", "starred")),
        ]
        stocked.marks.set(stocked.stories.find(first), "none", NOW)

    for is_quick in (True, False)[: 1 + has_script]:  # noqa: B007
        browse(steps, java_script_enabled=has_script)


def test_two_editors_log_in_and_take_a_story_from_a_star_to_its_release(browse, stocked):
    for name in ("Mei", "Ann"):
        stocked.users.set_password(name, PASSWORD)

    def steps(mei, ann):
        for page, name in ((mei, "Mei"), (ann, "Ann")):
            page.goto("/story?id=plain")
            page.get_by_label("Name").fill(name)
            page.get_by_label("Password").fill(PASSWORD)
            page.get_by_role("button", name="Log in").click()
            page.wait_for_url("**/story?id=plain")
        mei.get_by_label("Note", exact=True).fill("Open on the ladder.")
        mei.get_by_label("Assignee").fill("Ann")
        mei.get_by_role("button", name="Assign").click()
        expect(mei.locator(".history")).to_contain_text("Assigned to Ann")
        mei.get_by_role("button", name="Add note").click()
        expect(mei.locator(".history .note")).to_have_text("Open on the ladder.")
        expect(mei.get_by_label("Note", exact=True)).to_be_empty()

        ann.goto("/picks?assignee=Ann")
        expect(ann.locator("#assigned article")).to_contain_text("Mei Open on the ladder.")
        with ann.expect_download() as download:
            ann.get_by_role("link", name="Word").click()
        assert download.value.suggested_filename.endswith(".docx")
        ann.locator("#assigned h3 a").click()
        ann.get_by_label("Views").fill("lots")
        ann.get_by_role("button", name="Save").click()
        expect(ann.get_by_role("alert")).to_contain_text("Views must be a count")
        ann.get_by_label("Views").fill("1.2M")
        ann.get_by_role("button", name="Save").click()
        expect(ann.locator("aside h2 .tag")).to_have_text("Released")

        stocked.users.remove("Mei")
        mei.get_by_role("button", name="Reject").click()
        expect(mei.get_by_role("alert")).to_contain_text("logged out")
        assert [(event.author, event.action) for event in stocked.activity.of(["plain"])] == [
            *(("Mei", each) for each in ("mark", "assignee", "note")),
            *(("Ann", each) for each in ("mark", "views")),
        ]

    browse(steps, login=True, expected="status of 40")


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_every_page_fits_a_phone_and_runs_no_scraped_text(browse, stocked, lang):
    stocked.marks.set(stocked.stories.find("hostile"), "starred", NOW, author=HOSTILE[:60])
    add_run(stocked, 1, {"name": "w" * 90, "status": "failed", "reason": HOSTILE}, file=["/" + "w" * 90])

    def steps(page):
        page.goto("/")
        if lang == "zh":
            page.get_by_role("button", name="中文").click()
            expect(page.locator("html")).to_have_attribute("lang", "zh")
        for address in PAGES:
            assert page.goto(address).ok
            assert page.evaluate("() => [document.documentElement.scrollWidth, window.ran]") == [375, None]
            expect(page.locator("body")).to_have_css("margin", "0px")
        page.goto("/")
        expect(page.locator("[data-id=hostile] h3")).to_have_text(HOSTILE)

    browse(steps, viewport=PHONE)
