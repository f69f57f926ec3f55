from datetime import UTC, datetime

import pytest

from satirescout.core.config import Config
from satirescout.core.errors import UsageError
from satirescout.spiders.reddit.arguments import RedditArguments
from tests.support.scenes import NOW


def parse(**given):
    return RedditArguments.parse(given, Config(fixed_now=NOW))


def test_values_are_forgiving_about_case_and_spaces():
    arguments = parse(
        subreddit=" r/AITA, amitheasshole ,tifu,", sort=" TOP ", exclude_nsfw="No", limit="", _job="1"
    )
    assert (arguments.subreddit, arguments.sort) == (["AITA", "tifu"], "top")
    assert (arguments.exclude_nsfw, arguments.limit) == (False, 25)


@pytest.mark.parametrize(
    "text", ["2026-12-18T12:00:00Z", "2026-12-18 14:00+02:00", "2d", "48 hours", "1797595200"]
)
def test_spellings_of_a_moment(text):
    assert parse(subreddit="tifu", since=text).since == datetime(2026, 12, 18, 12, tzinfo=UTC)


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ({}, "give subreddit"),
        ({"subreddit": "tifu", "sort": "tpo"}, "did you mean top?"),
        ({"subreddit": "tifu", "limit": "ten"}, "limit='ten': expected a whole number"),
        ({"subreddit": "tifu", "limit": "-1"}, "greater than or equal to 0"),
        ({"subreddit": "tifu", "since": "01/02/2026"}, "2026-12-01"),
        ({"subreddit": "tifu", "since": "1d", "until": "2d"}, "since must be earlier than until"),
        ({"subreddit": "tifu", "since": "2062-12-01"}, "since is in the future"),
        ({"subreddit": "not a name!"}, "subreddit="),
        ({"file": "a.json", "post": "abc"}, "file and post"),
    ],
)
def test_a_bad_argument_is_named(given, said):
    with pytest.raises(UsageError) as raised:
        parse(**given)
    assert said in str(raised.value)


def test_a_setting_wins_over_the_environment(monkeypatch):
    monkeypatch.setenv("SATIRESCOUT_FAIL_UNDER", "Reddit=95, satire=7.5")
    assert Config.load({}).fail_under == {"reddit": 95, "satire": 7.5}
    assert Config.load({"SATIRESCOUT_FAIL_UNDER": "80"}).floor_for("reddit") == 80
