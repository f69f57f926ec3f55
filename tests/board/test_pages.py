import signal
import socket
from urllib.request import ProxyHandler, build_opener

import pytest
from parsel import Selector

from satirescout.board.app import create_app
from satirescout.board.health import full_marks
from satirescout.board.pages import PAGE_SIZE
from satirescout.core.config import Config
from satirescout.library.rows import row_of
from satirescout.records import Grade, SatirePiece
from satirescout.records.run import Run, SourceReport
from satirescout.rubrics import RUBRICS
from tests.board.stock import HOSTILE, PAGES
from tests.reports.libraries import post, store
from tests.support.scenes import NOW


def read(client, address):
    response = client.get(address)
    assert response.status_code == 200
    return Selector(response.text)


def ids(page):
    return page.css("article::attr(data-id)").getall()


def press(client, page, button):
    """Sends a form as a browser without JavaScript does."""
    [pressed] = page.css(button)
    form = pressed.xpath("ancestor::form")
    fields = {each.attrib["name"]: each.attrib["value"] for each in form.css("input")}
    if "name" in pressed.attrib:
        fields[pressed.attrib["name"]] = pressed.attrib["value"]
    response = client.post(form.attrib["action"], data=fields, headers={"Origin": "http://localhost"})
    assert response.status_code == 303
    return read(client, response.location)


def add_run(library, day, total, status="ok", reason="served"):
    grade = Grade(rubric="reddit", total=total, letter=None, coverage=1, dimensions={}, findings=[])
    sources = [SourceReport(name="tifu", status=status, reason=reason)]
    started = f"2026-01-{day:02}T06:00:00Z"
    library.runs.add(
        Run(run_id=str(day), spider="reddit", started_at=started, arguments={}, sources=sources, grade=grade)
    )


@pytest.mark.parametrize(("lang", "heading"), [("en", "Safety holds"), ("zh", "安全待审")])
def test_an_empty_library_has_every_page(library, lang, heading):
    client = create_app(library, Config(lang=lang)).test_client()
    pages = {address: read(client, address) for address in PAGES if "id=" not in address}
    assert pages["/holds"].css("h1::text").get() == heading
    assert all(page.css("main p") and not ids(page) for page in pages.values())


def test_undo_walks_back_through_each_earlier_state(client, stocked):
    page = press(client, read(client, "/"), "[data-id=plain] .starred")
    page = press(client, page, "[data-id=plain] .used")
    assert set(ids(page)) == {"other", "hostile"}
    page = press(client, page, ".done button")
    assert "plain" in ids(page)
    assert stocked.stories.find("plain").verdict == "starred"
    assert not press(client, page, ".done button").css(".done")
    assert stocked.stories.find("plain").verdict is None


def test_a_double_click_is_undone_at_once(client, stocked):
    page = read(client, "/")
    press(client, page, "[data-id=plain] .rejected")
    press(client, press(client, page, "[data-id=plain] .rejected"), ".done button")
    assert stocked.stories.find("plain").verdict is None


def test_undo_spares_a_later_mark(client, stocked):
    page = press(client, read(client, "/"), "[data-id=plain] .starred")
    stocked.marks.set(stocked.stories.find("plain"), "used", NOW)
    token = page.css(".done [name=done]").attrib["value"]
    assert client.post("/undo", data={"done": token}).status_code == 409
    assert stocked.stories.find("plain").verdict == "used"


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


def test_health_charts_grades_and_a_failure_heads_the_shortlist(client, stocked):
    add_run(stocked, 1, 100)
    add_run(stocked, 2, None)
    add_run(stocked, 3, 75, "failed", "the archive is down")
    page = read(client, "/health")
    assert page.css("circle::attr(cy)").getall() == ["0.0%", "25.0%"]
    assert page.css(".statuses i::attr(class)").getall() == ["ok", "ok", "failed"]
    assert page.css("details[open] p::text").get() == "the archive is down"
    assert read(client, "/").xpath("//section[contains(., 'the archive is down')]/following::article")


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
        process = start_board(port)
        out, error = process.communicate(timeout=60)
    assert (out, process.returncode, error.count("\n")) == ("", 1, 1)
    assert f"port {port} is already in use" in error
