"""A clearance covers the text that was reviewed, and nothing that comes later."""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import update

from satirescout.library.library import Library
from satirescout.library.rows import row_of
from satirescout.library.schema import records
from satirescout.library.transfer.dump import dump
from satirescout.library.transfer.load import load
from satirescout.records.reddit import Comment
from satirescout.records.safety import Safety, SafetyFlag
from tests.board.stock import MORE_HARM, flagged
from tests.reports.libraries import store, tale
from tests.support.scenes import NOW


@pytest.fixture
def cleared(library):
    store(library, flagged("a"))
    library.marks.set(library.stories.find("a"), "cleared", NOW)
    assert not is_held(library)
    return library


def is_held(library):
    count, held = library.stories.count_held(), library.stories.find("a").is_held
    assert count == held
    return held


def with_comment(body):
    story = flagged("a", hours_later=1)
    story.comments = [Comment(comment_id="c", parent_id="t3_a", author="someone", body=body, score=1)]
    return story


@pytest.mark.parametrize(
    "later",
    [
        flagged("a", MORE_HARM, hours_later=1),
        flagged("a", " I am going to **kill my\u00adself** tonight", hours_later=1),
        with_comment("I am going to kill myself tonight."),
    ],
    ids=["edit", "markup", "comment"],
)
def test_new_evidence_of_the_same_category_holds_it_again_and_is_quoted(cleared, later):
    store(cleared, later.model_copy(deep=True))
    assert is_held(cleared)
    stored = cleared.stories.find("a")
    new = stored.clearance.uncleared(stored.story, stored.story.safety.flags)
    assert {"tonight" in flag.evidence for flag in new} == {True}
    cleared.marks.set(stored, "cleared", NOW)
    store(cleared, later.model_copy(deep=True))
    assert not is_held(cleared)


def test_editing_the_new_evidence_out_releases_nothing_even_if_nobody_looked(cleared):
    store(cleared, flagged("a", MORE_HARM, hours_later=1))
    store(cleared, flagged("a", hours_later=2))
    assert is_held(cleared)
    store(cleared, flagged("a", hours_later=3, selftext=tale("a")))
    assert is_held(cleared)


@pytest.mark.parametrize(
    "later",
    [
        flagged("a", hours_later=1, score=99_999),
        flagged("a", "\n\nEdit: thanks for the advice about the fence.", hours_later=1),
        flagged("a", hours_later=1, selftext=tale("a")),
        with_comment("Give the piano back."),
    ],
    ids=["votes", "edit", "cut", "comment"],
)
def test_a_harmless_change_keeps_the_clearance(cleared, later):
    store(cleared, later.model_copy(deep=True))
    assert not is_held(cleared)


@pytest.mark.parametrize(("category", "stays_cleared"), [("self_harm", True), ("violence", False)])
def test_a_new_engine_voids_a_clearance_only_for_another_category(library, category, stays_cleared):
    store(library, flagged("a"))
    as_an_old_engine_read_it = library.stories.find("a")
    quoted = SafetyFlag(category=category, evidence=tale("a")[:60])
    as_an_old_engine_read_it.story.safety = Safety(needs_review=True, flags=[quoted])
    library.marks.set(as_an_old_engine_read_it, "cleared", NOW)
    with library.database.writing() as connection:
        connection.execute(update(records).values(row_of(as_an_old_engine_read_it.story, "run")))
    assert is_held(library) != stays_cleared


def test_any_edit_holds_a_story_in_another_language_again(library):
    told = (
        "Mi cuñada se llevó el piano de la abuela sin preguntar, y ahora quiere que yo pague la mudanza. " * 3
    )
    store(library, flagged("a", title="¿Soy mala por no pagar?", selftext=told))
    library.marks.set(library.stories.find("a"), "cleared", NOW)
    store(library, flagged("a", hours_later=1, title="¿Soy mala por no pagar?", selftext=told, score=9))
    assert not is_held(library)
    store(
        library, flagged("a", hours_later=2, title="¿Soy mala por no pagar?", selftext=f"{told}Esta noche.")
    )
    assert is_held(library)


def _reloaded(library, path, edit=lambda line: line):
    path.write_text("".join(json.dumps(edit(json.loads(line))) + "\n" for _, line in dump(library)))
    load(copy := Library(), path)
    return copy


@pytest.mark.parametrize("added", ["", MORE_HARM])
def test_a_clearance_moves_with_a_full_export(cleared, tmp_path, added):
    store(cleared, flagged("a", added, hours_later=1))
    with _reloaded(cleared, tmp_path / "all.jsonl") as copy:
        assert is_held(copy) == bool(added)


@pytest.mark.parametrize("was_crawled_since", [False, True])
def test_a_clearance_of_the_first_release_covers_only_a_text_that_predates_it(
    cleared, tmp_path, was_crawled_since
):
    if was_crawled_since:
        store(cleared, flagged("a", hours_later=1))

    def as_first_release(line):
        return {name: value for name, value in line.items() if name != "cleared_passages"}

    with _reloaded(cleared, tmp_path / "all.jsonl", as_first_release) as copy:
        assert is_held(copy) == was_crawled_since
        store(copy, flagged("a", hours_later=2))
        assert is_held(copy) == was_crawled_since
        store(copy, flagged("a", MORE_HARM, hours_later=3))
        assert is_held(copy)


@pytest.mark.parametrize(("seconds_after_the_mark", "covers_its_text"), [(0, True), (1, False)])
def test_the_migration_releases_nothing_that_was_crawled_after_its_clearance(
    tmp_path, seconds_after_the_mark, covers_its_text
):
    path, first_release = tmp_path / "old.db", Path(__file__).parents[1] / "releases/0.1.0/library.db.gz"
    path.write_bytes(gzip.decompress(first_release.read_bytes()))
    with closing(sqlite3.connect(path)) as old, old:
        key, at = old.execute("SELECT key, at FROM marks WHERE cleared_flags IS NOT NULL").fetchone()
        old.execute("UPDATE records SET crawled_at = ? WHERE key = ?", (at + seconds_after_the_mark, key))
    with Library(str(path)) as library:
        stored = library.stories.find(key)
    assert (stored.clearance.additions(stored.story) is None) == covers_its_text
    assert stored.is_held == (stored.story.safety.needs_review and not covers_its_text)
