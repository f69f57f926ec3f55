"""The page of sources, the shortlist's banner and the navigation agree on what is failing."""

import shlex

import pytest

from satirescout.spiders.reddit.arguments import RedditArguments
from tests.board.stock import add_run, press, read, text_of
from tests.reports.libraries import CONFIG

DOWN = {"name": "tifu", "status": "failed", "reason": "server_error: the archive is down"}
TYPO = {"name": "pettyrevnge", "status": "failed", "reason": "no_posts: the archive has no post there"}


def failing(client):
    names = read(client, "/health").css(".failure h3 b::text").getall()
    shortlist = read(client, "/")
    assert shortlist.css(".notice.failed li b::text").getall() == names
    assert int(shortlist.css("[href='/health'] .tag::text").get(0)) == len(names)
    return names


def test_grades_are_charted_and_each_state_is_named(client, stocked):
    add_run(stocked, 1, {"name": "tifu"}, total=100)
    add_run(stocked, 2, DOWN | {"lag_hours": 170})
    add_run(stocked, 3, DOWN | {"read": 2, "unreadable": 30}, total=75)
    page = read(client, "/health")
    assert page.css("circle::attr(cy)").getall() == ["0.0%", "25.0%"]
    assert page.css(".statuses i::attr(class)").getall() == ["read", "stale", "partly_read"]
    for shown in (page.css(".failure"), read(client, "/").css(".notice.failed")):
        assert "partly read, 30 of 32 entries unreadable" in text_of(shown)


@pytest.mark.parametrize(
    ("given", "source", "remedy", "again"),
    [
        (
            {"file": "/data/my dump.json,/data/good.json", "subreddit": "tifu"},
            {"name": "my dump.json", "status": "failed", "reason": "my dump.json is not valid JSON: line 1"},
            "right file",
            {"file": "/data/my dump.json", "subreddit": "tifu"},
        ),
        (
            {"subreddit": "AITA,tifu", "sort": "top", "limit": "0", "exclude_nsfw": "no"},
            DOWN,
            "Try again later",
            {"subreddit": "tifu", "sort": "top", "limit": "0", "exclude_nsfw": "false"},
        ),
    ],
)
def test_a_failure_has_its_cause_remedy_time_and_command(client, stocked, given, source, remedy, again):
    add_run(stocked, 3, source, **RedditArguments.parse(given, CONFIG).model_dump(mode="json"))
    failure = read(client, "/health").css(".failure")
    assert (text_of(failure.css(".cause")), remedy in text_of(failure.css(".remedy"))) == (
        source["reason"],
        True,
    )
    assert text_of(failure.css("time")) == "2026-01-03 06:00 UTC"
    words = shlex.split(failure.css("pre::text").get())
    assert (words[:3], dict(word.split("=") for word in words[4::2])) == (
        ["satirescout", "crawl", "reddit"],
        again,
    )


def test_a_failure_outlives_other_crawls_until_its_source_is_read(client, stocked):
    add_run(stocked, 1, DOWN)
    add_run(stocked, 2, {"name": "AITA"})
    assert failing(client) == ["tifu"]
    add_run(stocked, 3, {"name": "TIFU"})
    assert failing(client) == []


@pytest.mark.parametrize(("day", "name"), [(1, "pettyrevenge"), (8, "AITA")])
def test_a_typo_goes_once_it_is_corrected_or_after_a_week(client, stocked, day, name):
    add_run(stocked, 1, TYPO)
    assert failing(client) == ["pettyrevnge"]
    add_run(stocked, day, {"name": name})
    assert failing(client) == []
    assert read(client, "/health").css(".source .tag.closed")


def test_dismissing_a_failure_does_not_hide_the_next(client, stocked):
    add_run(stocked, 1, DOWN)
    page = read(client, "/health")
    press(client, page, ".failure button")
    assert failing(client) == []
    add_run(stocked, 2, DOWN)
    press(client, page, ".failure button")
    assert failing(client) == ["tifu"]
