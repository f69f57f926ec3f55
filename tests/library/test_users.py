"""Users and each story's activity, and what a full export carries of them."""

import pytest

from satirescout.core.errors import UsageError
from satirescout.library.library import Library
from satirescout.library.transfer.dump import dump
from satirescout.library.transfer.load import load
from satirescout.reports.desk.changes import Desk
from tests.board.stock import PASSWORD, stock
from tests.reports.libraries import CONFIG


def exported(library, path, **options):
    path.write_bytes(b"".join(line for _, line in dump(library, **options)))
    return path


@pytest.mark.parametrize(("name", "password"), [("", PASSWORD), ("a\0", PASSWORD), ("Mei", "too short")])
def test_a_bad_name_or_password_is_refused(library, name, password):
    with pytest.raises(UsageError):
        library.users.set_password(name, password)
    assert library.users.all() == []


def test_password_hashes_move_only_when_both_ends_ask(library, tmp_path):
    with Library() as source:
        source.users.set_password("小美", PASSWORD)
        (user,) = source.users.all()
        plain, full = exported(source, tmp_path / "a"), exported(source, tmp_path / "b", with_passwords=True)
    assert user.password_hash.startswith("scrypt:")
    assert (b"scrypt" in plain.read_bytes(), user.session_token.encode() in full.read_bytes()) == (
        False,
        False,
    )
    load(library, plain, with_passwords=True)
    load(library, full)
    assert [(each.name, each.password_hash) for each in library.users.all()] == [("小美", None)]
    assert library.users.verified("小美", "") is None
    load(library, full, with_passwords=True)
    assert library.users.verified("小美", PASSWORD)
    library.users.set_password("小美", "a newer made-up one")
    load(library, full, with_passwords=True)
    assert library.users.verified("小美", PASSWORD) is None


def test_activity_survives_an_export_and_a_removed_note_stays_removed(library, tmp_path):
    with stock(Library()) as source:
        desk, stored = Desk(source, CONFIG, "Mei"), source.stories.find("plain")
        for name in ("Bo", "Ann"):
            desk.assign(desk.fresh_state(stored), name)
            desk.note(desk.fresh_state(stored), f"Ask {name}.")
        desk.record_result(desk.fresh_state(stored), "https://video.example/1", "12")
        earlier = exported(source, tmp_path / "earlier")
        source.activity.remove_note(desk.fresh_state(stored).production.notes[0].id)
        later, expected = exported(source, tmp_path / "later"), desk.fresh_state(stored)
    for path in (earlier, later, earlier):
        assert load(library, path).bad_rows == 0
    state = Desk(library, CONFIG).fresh_state(stored)
    assert (state.events, state.stage, state.production.assignee) == (expected.events, "released", "Ann")
    assert b"Ask Bo" not in exported(library, tmp_path / "again").read_bytes()
