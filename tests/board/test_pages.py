import signal
import socket
from urllib.request import ProxyHandler, build_opener

import pytest
from parsel import Selector

from satirescout.board.app import create_app
from satirescout.board.context import full_marks
from satirescout.board.paging import PAGE_SIZE
from satirescout.core.config import Config
from satirescout.library.rows import row_of
from satirescout.records import SatirePiece
from satirescout.rubrics import RUBRICS
from tests.board.stock import HOSTILE, PAGES, flagged, ids, press, read, text_of
from tests.library.stories import stories
from tests.reports.libraries import post, store
from tests.support.scenes import NOW


@pytest.mark.parametrize(("lang", "heading"), [("en", "Safety holds"), ("zh", "安全待审")])
def test_an_empty_library_has_every_page(library, lang, heading):
    client = create_app(library, Config(lang=lang)).test_client()
    pages = {address: read(client, address) for address in PAGES if "id=" not in address}
    assert pages["/holds"].css("h1::text").get() == heading
    assert all(page.css("main .empty") and not ids(page) for page in pages.values())


def test_a_browser_keeps_its_own_language(client, stocked):
    assert press(client, read(client, "/holds"), "[name=lang]").css("h1::text").get() == "安全待审"
    assert read(client, "/picks").css("html").attrib["lang"] == "zh"
    assert read(client.application.test_client(), "/picks").css("html").attrib["lang"] == "en"


def test_holds_come_best_first_and_cleared_ones_have_their_own_list(client, stocked):
    store(stocked, *(flagged(f"held{n}", hours=50 + 400 * (n % 3), score=10**n) for n in range(5)))
    page = read(client, "/holds")
    scores = list(map(int, page.css(".score b::text").getall()))
    assert (len(scores), scores) == (6, sorted(scores, reverse=True))
    assert scores[0] > scores[-1]
    page = press(client, page, "[data-id=held3] [value=cleared]")
    assert page.css(".tabs b::text").getall() == ["5", "1"]
    cleared = read(client, "/holds?state=cleared")
    assert ids(cleared) == ["held3"]
    assert ids(press(client, cleared, "[value=held]")) == []
    assert "held3" in ids(read(client, "/holds"))


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("q=ZEPPELIN", ["other"]),
        ("source=tifu", ["other"]),
        ("q=zeppelin&source=AmItheAsshole", []),
        ("state=held", ["flagged"]),
        ("kind=satire", []),
        ("conflict=unheard", []),
        ("q=%25%00%ff", []),
    ],
)
def test_search_and_filters(client, query, expected):
    assert ids(read(client, f"/library?{query}")) == expected


def test_a_search_marks_its_words_and_leads_to_more_like_a_story(client, stocked):
    store(stocked, *stories())
    page = read(client, "/library?q=MIL，wedding")
    assert page.css("[data-id=veil] mark::text").getall()[:2] == ["MIL", "wedding"]
    assert page.css(".counted::text").get().startswith("1 story has every word.")
    alike = read(client, page.css("[data-id=veil] a.like").attrib["href"])
    assert (ids(alike)[0], "veil" in ids(alike)) == ("toast", False)
    assert not read(client, "/library?q=script onerror").css("main script, main img")


def test_paging_and_marking_keep_the_filters(client, stocked):
    store(stocked, *(post(f"more{n}", subreddit="tifu") for n in range(PAGE_SIZE)))
    first = read(client, "/library?source=tifu")
    second = read(client, first.css("[rel=next]").attrib["href"])
    assert (len(ids(first)), ids(second), second.css("[rel=next]")) == (PAGE_SIZE, ["other"], [])
    assert ids(press(client, second, ".starred")) == ["other"]


def test_a_bare_satire_piece_is_found_and_marked_by_its_url(client, stocked):
    url = "https://theonion.com/made-up/?p=1&x=2"
    piece = SatirePiece(headline="Made Up", source={"site": "The Onion", "url": url, "crawl_time": NOW})
    stocked.records.save([row_of(piece, "run")])
    page = read(client, read(client, "/library?kind=satire").css("h3 a").attrib["href"])
    assert ids(press(client, page, ".starred")) == ids(read(client, "/library?state=starred")) == [url]


def test_a_story_has_its_text_as_text_and_its_grade(client, stocked):
    page, story = read(client, "/story?id=t3_hostile"), stocked.stories.find("hostile").story
    assert page.css("div.text::text").get() == story.content.selftext
    assert HOSTILE in story.content.selftext
    assert float(page.css("#grade .total::text").get()) == story.grade.total
    assert len(page.css("#grade tr")) == len(story.grade.dimensions)


def test_each_chart_has_the_scale_of_its_rubric():
    assert all(0.5 < rubric.target / full_marks(name) <= 1 for name, rubric in RUBRICS.items())


@pytest.mark.parametrize("host", ["board.example", "localhost.example", "127.0.0.1.example:8765", ""])
def test_a_foreign_host_is_refused_everywhere(client, host):
    for address in [*PAGES, "/board.js", "/nowhere"]:
        assert client.get(address, environ_overrides={"HTTP_HOST": host}).status_code == 403


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://site.example"},
        {"Origin": "null"},
        {"Origin": "http://localhost:9"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_another_site_cannot_mark(client, stocked, headers):
    assert client.post("/mark", data={"id": "plain", "mark": "used"}, headers=headers).status_code == 403
    assert stocked.stories.find("plain").verdict is None


@pytest.mark.parametrize("back", ["//site.example", "https://site.example/", "/\\site.example", "/\r\nX: y"])
def test_no_redirect_leaves_the_board(client, back):
    response = client.post("/mark", data={"id": "plain", "mark": "used", "back": back})
    assert response.location.startswith("/?done=")


@pytest.mark.parametrize(
    ("address", "status"),
    [
        ("/mark?id=plain&mark=used", 405),
        ("/story", 404),
        ("/story?id=http://[", 404),
        ("/nowhere", 404),
        ("/library?page=0", 400),
        ("/holds?page=²", 400),
        ("/library?page=" + "9" * 30, 400),
        ("/library?state=lost", 400),
        ("/library?since=2026-13-01", 400),
        ("/library?like=lost", 404),
        ("/picks/download?format=exe", 400),
        pytest.param("/library?q=" + "w" * 60_000, 400, id="long search"),
    ],
)
def test_a_bad_request_gets_a_plain_page(client, stocked, address, status):
    response = client.get(address)
    assert response.status_code == status
    assert Selector(response.text).css(".notice.failed::text").get()
    assert stocked.stories.find("plain").verdict is None


def test_a_broken_library_gets_a_plain_page(client, stocked):
    with stocked.database.writing() as connection:
        connection.exec_driver_sql("DROP TABLE marks")
    response = client.get("/")
    assert response.status_code == 503
    assert stocked.database.name in Selector(response.text).css(".notice::text").get()


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_the_command_prints_its_url_and_stops_quietly(start_board, stop):
    process = start_board()
    url = process.stdout.readline().strip()
    assert url.startswith("http://127.0.0.1:")
    with build_opener(ProxyHandler({})).open(url, timeout=30) as response:
        assert "default-src 'none'" in response.headers["Content-Security-Policy"]
    process.send_signal(stop)
    assert (*process.communicate(timeout=30), process.returncode) == ("", "", 0)


def test_a_taken_port_is_one_line(start_board):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        process = start_board(port=port)
        out, error = process.communicate(timeout=60)
    assert (out, process.returncode, error.count("\n")) == ("", 1, 1)
    assert f"port {port} is already in use" in error


def test_a_sentence_that_two_flags_quote_is_shown_once_under_both(client, stocked):
    story = stocked.stories.find("flagged").story
    first = story.safety.flags[0]
    story.safety.flags = [first.model_copy(update={"category": each}) for each in ("self_harm", "violence")]
    [rules] = {row.rules for row in stocked.records.rows("rules")}
    stocked.records.forget(["flagged"])
    stocked.records.save([row_of(story, "run", rules=rules)])
    evidence = read(client, "/holds").css(".evidence")
    assert text_of(evidence.css("dt")[0]) == "Self-harm, Violence"
    assert evidence.css("dd::text").getall().count(first.evidence) == 1
