"""A shared board answers nobody but its users."""

import signal
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from parsel import Selector

from satirescout.board.app import create_app
from tests.board.stock import PAGES, PASSWORD, press, read, send, text_of
from tests.reports.libraries import CONFIG


@pytest.fixture(autouse=True)
def _cheap_hashes(monkeypatch):
    """The real hash is slow on purpose. tests/library/test_users.py checks it."""
    from werkzeug import security

    real = security.generate_password_hash
    monkeypatch.setattr(
        security, "generate_password_hash", lambda password: real(password, "scrypt:1024:8:1")
    )


@pytest.fixture
def app(stocked):
    for name in ("Mei", "Ann"):
        stocked.users.set_password(name, PASSWORD)
    return create_app(stocked, CONFIG, login=True)


def log_in(client, name="Mei", password=PASSWORD, address="/login"):
    return send(client, read(client, address), "button", name=name, password=password)


def visitor(app, address="127.0.0.1"):
    client = app.test_client()
    client.environ_base["REMOTE_ADDR"] = address
    return client


def requests_of(app):
    return [
        (method, rule.build(dict.fromkeys(rule.arguments, "1"))[1])
        for rule in app.url_map.iter_rules()
        for method in rule.methods
        if rule.endpoint != "login"
    ]


def test_no_route_answers_a_stranger(app, stocked):
    client = app.test_client()
    fields = {"id": "plain", "mark": "used", "note": "x", "assignee": "x", "format": "html", "lang": "zh"}
    fields["csrf_token"] = read(client, "/login").css("[name=csrf_token]").attrib["value"]
    requests = [*requests_of(app), ("GET", "/nowhere")]
    assert {path for _, path in requests} > {"/", "/mark", "/picks/download", "/board.js"}
    for method, path in requests:
        response = client.open(path, method=method, query_string=fields, data=fields)
        if method in ("GET", "HEAD"):
            assert (response.status_code, urlsplit(response.location).path) == (302, "/login"), path
        else:
            assert response.status_code == 401, path
        assert not any(word in response.text for word in ("ladder", "Mei", "<nav")), path
    assert stocked.activity.of(["plain"]) == []


def test_no_form_is_taken_without_its_own_csrf_token(app, stocked):
    client, other = app.test_client(), app.test_client()
    assert client.post("/login", data={"name": "Mei", "password": PASSWORD}).status_code == 400
    log_in(client)
    others = read(other, "/login").css("[name=csrf_token]").attrib["value"]
    for path in (path for method, path in requests_of(app) if method == "POST"):
        for token in ("", others):
            assert (
                client.post(path, data={"id": "plain", "mark": "used", "csrf_token": token}).status_code
                == 400
            )
    assert stocked.activity.of(["plain"]) == []
    for address in PAGES:
        forms = read(client, address).css("form[method=post]")
        assert all(form.css("[name=csrf_token]") for form in forms), address


def test_each_mark_has_its_author(app):
    mei, ann = app.test_client(), app.test_client()
    assert log_in(mei, " MEI ", address=mei.get("/story?id=plain").location).location == "/story?id=plain"
    assert log_in(ann, "Ann", address="/login?next=//site.example").location == "/"
    press(mei, read(mei, "/"), "[data-id=plain] .starred")
    page = press(ann, read(ann, "/story?id=plain"), ".used")
    assert page.css(".history b::text").getall() == ["Ann", "Mei"]


def test_a_wrong_password_and_an_unknown_name_read_alike(app):
    answers = [log_in(app.test_client(), *each) for each in (("Mei", "wrong"), ("Bo", PASSWORD), ("", ""))]
    said = {(each.status_code, text_of(Selector(each.text).css("[role=alert]"))) for each in answers}
    assert said == {(401, "That name and password do not match.")}


def test_failed_attempts_are_limited_by_name_and_by_address(app):
    for _ in range(6):
        assert log_in(visitor(app)).status_code == 303
    assert [log_in(visitor(app), name, "wrong").status_code for name in ("Mei", "mei") * 3] == [401] * 5 + [
        429
    ]
    assert log_in(visitor(app)).status_code == 429
    assert log_in(visitor(app), "Ann").status_code == 303
    assert log_in(visitor(app, "127.0.0.2")).status_code == 303
    assert [log_in(visitor(app, "127.0.0.3"), f"n{n}").status_code for n in range(21)] == [401] * 20 + [429]
    spread = [log_in(visitor(app, f"127.0.1.{n}"), "Ann", "wrong").status_code for n in range(31)]
    assert spread == [401] * 30 + [429]


@pytest.mark.parametrize("ending", ["logout", "removal", "new password"])
def test_a_session_ends_for_a_copied_cookie_too(app, stocked, ending):
    client, copy = app.test_client(), create_app(stocked, CONFIG, login=True).test_client()
    log_in(client)
    copy.set_cookie("satirescout_session", client.get_cookie("satirescout_session").value)
    read(copy, "/board.js")
    page = read(client, "/picks")
    if ending == "logout":
        send(client, page, "[action='/logout'] button")
    elif ending == "removal":
        stocked.users.remove("mei")
    else:
        stocked.users.set_password("Mei", "another made-up one")
    assert [each.get("/").status_code for each in (client, copy)] == [302, 302]


def test_a_stranger_is_not_told_where_the_library_is(app, stocked):
    with stocked.database.writing() as connection:
        connection.exec_driver_sql("DROP TABLE users")
    response = log_in(app.test_client())
    assert (response.status_code, stocked.database.name in response.text) == (500, False)


def test_the_command_needs_a_user_and_then_asks_everyone_to_log_in(start_board, library):
    options = ("--host", "127.0.0.1", "--proxy", "127.0.0.1")
    refused = start_board(*options)
    out, error = refused.communicate(timeout=60)
    assert (refused.returncode, out, "satirescout users add" in error) == (2, "", True)

    library.users.set_password("Mei", PASSWORD)
    process = start_board(*options)
    connection = HTTPConnection(urlsplit(process.stdout.readline().strip()).netloc, timeout=30)
    answers = []
    for path in ("/", "/login"):
        connection.request("GET", path, headers={"Host": "desk.example"})
        answers.append(connection.getresponse())
        answers[-1].read()
    connection.close()
    assert [each.status for each in answers] == [302, 200]
    assert {"Secure", "HttpOnly", "SameSite=Lax"} < set(answers[1].headers["Set-Cookie"].split("; "))
    assert answers[1].headers["Strict-Transport-Security"]
    process.send_signal(signal.SIGTERM)
    assert (*process.communicate(timeout=30), process.returncode) == ("", "", 0)


def test_a_stranger_can_read_the_log_in_page_in_chinese(app):
    client = app.test_client()
    switch = client.get(read(client, "/login?next=/picks").css("a[lang=zh]").attrib["href"])
    assert text_of(read(client, switch.location).css("button")) == "登录"
    assert log_in(client, address=switch.location).location == "/picks"
