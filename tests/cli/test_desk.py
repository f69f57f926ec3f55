"""The command line does what the board does, by the same rules."""

import json
import shlex

import pytest
from typer.testing import CliRunner

from satirescout.cli import app, output
from satirescout.core.errors import UsageError
from satirescout.library.library import Library
from satirescout.library.marks import StaleChangeError
from tests.board.stock import MORE_HARM, PASSWORD, add_run, flagged, stock
from tests.reports.libraries import post, store, tale


@pytest.fixture
def library(tmp_path, monkeypatch):
    monkeypatch.setenv("SATIRESCOUT_LIBRARY", str(tmp_path / "library.db"))
    with Library(str(tmp_path / "library.db")) as library:
        yield stock(library)


@pytest.fixture
def run(library, monkeypatch):
    """Return a command's standard output and its messages."""

    def run(line, typed=None):
        printed, said = [], []
        monkeypatch.setattr(output, "emit", lambda content, *_, **__: printed.append(content.decode()))
        monkeypatch.setattr(output, "say", lambda message, style="": said.append(message))
        assert CliRunner().invoke(app, shlex.split(line), typed, catch_exceptions=False).exit_code == 0
        return "".join(printed), "\n".join(said)

    return run


def test_several_stories_are_marked_or_none(run, library):
    with pytest.raises(UsageError, match="'lost'"):
        run("mark plain lost used")
    assert library.marks.verdicts() == {}
    run("mark other used")
    with pytest.raises(StaleChangeError, match="now used"):
        run("mark plain other starred --seen none")
    assert library.marks.verdicts() == {"other": "used"}
    out, said = run("mark t3_plain other starred --json")
    assert [each["id"] for each in json.loads(out)] == ["plain", "other"]
    assert "It was used" in said
    assert {each["id"] for each in json.loads(run("shortlist --starred --json")[0])} == {"plain", "other"}


def test_a_mark_names_the_copies_that_it_takes_along(run, library):
    store(library, post("repost", 5, title="Ladders", selftext=tale("plain")))
    out, said = run("mark repost rejected --json")
    assert json.loads(out) == {"id": "repost", "mark": "rejected", "along": ["plain"]}
    assert "keeping the ladder" in said
    run("mark plain none")
    assert library.marks.verdicts() == {}


def test_the_command_that_holds_prints_clears_only_what_it_showed(run, library):
    def shown():
        return run("holds")[0].split("satirescout ")[1]

    earlier = shown()
    store(library, flagged("flagged", MORE_HARM, hours_later=1))
    with pytest.raises(StaleChangeError):
        run(earlier)
    assert "Cleared self_harm" in run(shown())[1]
    assert [json.loads(run(f"holds --json {each}")[0]) != [] for each in ("", "--cleared")] == [False, True]


def test_a_story_goes_from_assignment_to_release(run, library):
    run("assign plain other --to Ann --by Mei")
    (note,) = json.loads(run("note plain 'Open on the ladder.' --by Ann --json")[0])["notes"]
    entries = {each["id"]: each for each in json.loads(run("shortlist --starred --json")[0])}
    assert (entries["plain"]["assignee"], entries["plain"]["notes"]) == ("Ann", [note])
    assert "Open on the ladder." in run("shortlist --starred")[0]
    run("result plain --link https://video.example/1 --views 1.2M")
    picks = json.loads(run("picks --assignee ann --json")[0])
    assert [(each["id"], each["stage"], each["views"]) for each in picks] == [
        ("other", "assigned", None),
        ("plain", "released", 1_200_000),
    ]
    assert "1,200,000 views" in run("picks")[0]
    assert f"Ann  Note {note['id']}: Open on the ladder." in run("history plain")[0]
    library.records.forget(["plain"])
    run(f"note plain --remove {note['id']}")
    assert "Open on" not in run("history plain --json")[0]


def test_one_rejected_story_among_several_is_named_and_nothing_is_assigned(run, library):
    run("mark other rejected")
    with pytest.raises(UsageError, match="other is rejected"):
        run("assign plain other --to Ann")
    assert library.marks.verdicts() == {"other": "rejected"}


def test_a_document_that_cannot_be_written_is_refused_by_its_ending(run, tmp_path):
    for command, name in (
        ("treatment plain", "pack.pdf"),
        ("treatment plain", "pack.xlsx"),
        ("shortlist", "a.doc"),
    ):
        with pytest.raises(UsageError, match="cannot write a"):
            run(f"{command} -o {tmp_path / name}")


def test_users_are_added_listed_and_removed(run, library):
    run("users add Mei", f"{PASSWORD}\r\n")
    assert (run("users list")[0], library.users.verified("mei", PASSWORD).name) == ("Mei\n", "Mei")
    run("users remove MEI")
    assert json.loads(run("users list --json")[0]) == []
    with pytest.raises(UsageError, match="no user"):
        run("users remove Mei")


def test_a_failing_source_is_explained_until_it_is_dismissed(run, library):
    add_run(
        library, 1, {"name": "tifu", "status": "failed", "reason": "timeout: \x1b[2J"}, subreddit=["tifu"]
    )
    out = run("sources")[0]
    assert ("satirescout crawl reddit -a subreddit=tifu" in out, "\x1b" in out) == (True, False)
    assert "tifu: failed, dismissed" in run("sources --dismiss TIFU")[0]
