import json

import pytest

from satirescout.core.errors import UsageError
from tests.cli.test_desk import library, run  # noqa: F401
from tests.library.stories import stories
from tests.reports.libraries import store


@pytest.fixture
def ask(run, library):  # noqa: F811
    store(library, *stories())
    return run


def test_results_are_ranked_counted_and_show_the_match(ask):
    out, said = ask("search fiance dress")
    assert out.startswith(" 1. AITA for uninviting my MIL?\n    veil · r/AmItheAsshole")
    assert "My «fiancé» says that the «dress» can" in out
    assert said.startswith("1 story has every word.")
    assert ask("search zzzqqq") == ("", "No story matches.")
    assert "other" in ask("search --source R/TIFU --state Open")[0]


def test_json_entries_say_what_is_held_or_used(ask):
    ask("mark toast used")
    [used] = json.loads(ask("search --like veil --top 1 --json")[0])
    assert (used["id"], used["verdict"], used["held"], used["reasons"][0]) == (
        "toast",
        "used",
        False,
        "It has been used.",
    )
    [held] = json.loads(ask("search --state held --json")[0])
    assert (held["id"], held["held"], "card" in held) == ("flagged", True, True)
    assert "kill" not in ask("search kill himself")[0]


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("--trope wedding-disastr", "wedding_disaster"),
        ("--since yesterday", "2026-01-31"),
        ("--source tfiu", "tifu"),
        ("--like lost", "no story 'lost'"),
        ("w" * 1001, "1,000 characters"),
    ],
    ids=lambda value: value[:12],
)
def test_bad_usage_is_named(ask, line, said):
    with pytest.raises(UsageError, match=said):
        ask(f"search {line}")
