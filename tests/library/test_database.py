import random
import socket
import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import make_url

from satirescout.core.errors import LibraryError, SatireScoutError
from satirescout.library import database
from satirescout.library.library import Library
from satirescout.library.migrations import VERSION_TABLE
from satirescout.library.schema import metadata
from satirescout.library.search.filters import Search
from tests.reports.libraries import post, store


def run_sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


def test_the_migrations_build_todays_schema(library):
    with library.database.reading() as connection:
        # The full-text index is each database's own, and SQLAlchemy cannot describe it.
        options = {"include_name": lambda name, *_: not (name or "").startswith("search_index")}
        context = MigrationContext.configure(connection, opts={"version_table": VERSION_TABLE, **options})
        assert compare_metadata(context, metadata) == []


def test_a_new_file_is_in_wal_mode(tmp_path):
    path = tmp_path / "new folder" / "library.db"
    with Library(str(path)):
        assert run_sql(path, "PRAGMA journal_mode") == [("wal",)]


def test_a_newer_library_is_refused_untouched(tmp_path):
    path = tmp_path / "library.db"
    with Library(str(path)):
        run_sql(path, f"UPDATE {VERSION_TABLE} SET version_num = '9999'")
    with pytest.raises(LibraryError, match="newer SatireScout"):
        Library(str(path))
    assert run_sql(path, f"SELECT * FROM {VERSION_TABLE}") == [("9999",)]


def test_another_programs_file_is_refused(tmp_path):
    run_sql(tmp_path / "other.db", "CREATE TABLE invoices (amount)")
    (tmp_path / "notes.txt").write_text("not a database at all, but long enough to have a header" * 9)
    for name, said in (("other.db", "other program"), ("notes.txt", "corrupt"), (".", "folder")):
        with pytest.raises(LibraryError, match=said):
            Library(str(tmp_path / name))


def test_a_damaged_record_is_named_as_corruption(tmp_path):
    path = tmp_path / "library.db"
    with Library(str(path)) as library:
        store(library, post("one"))
        run_sql(path, "UPDATE records SET document = substr(document, 1, 99)")
        with pytest.raises(LibraryError, match="is corrupt"):
            library.stories.find("one")


def test_a_locked_library_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(database, "_LOCK_WAIT", 0.1)
    path = tmp_path / "library.db"
    with Library(str(path)) as library, closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(LibraryError, match="locked by another program"):
            library.kv.set("a", "b")


@pytest.mark.parametrize(
    ("location", "said"),
    [
        ("postgresql://ann:hunter2@{}/team", "cannot be reached"),
        ("postgres://ann@{}/team?password=hunter2", "cannot be reached"),
        ("postgresql://ann:x@hunter2@{}/team", "%40"),
        ("postgresql://ann@{}/team?password=hunter2@x", "%40"),
        ("postgresql:/ann:hunter2@{}/team", "write postgresql://"),
        ("host={} password=hunter2", "write postgresql://"),
        ("postgresql://ann:hunter2@{}x/team", "neither a path nor"),
        ("mysql://ann:hunter2@{}/team", "not supported"),
    ],
)
def test_a_bad_server_is_one_line_without_the_password(location, said):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        with pytest.raises(SatireScoutError, match=said) as raised:
            Library(location.format(f"127.0.0.1:{not_listening.getsockname()[1]}"))
    assert "hunter2" not in str(raised.value)
    assert "\n" not in str(raised.value)


def test_a_missing_postgres_database_is_named(postgres_url):
    url = make_url(postgres_url).set(database="never_made").render_as_string(hide_password=False)
    with pytest.raises(LibraryError, match='database "never_made" does not exist'):
        Library(url)


def test_an_endless_title_is_stored_and_a_nul_finds_nothing(library):
    title = random.Random(1).randbytes(6000).hex(" ", 3)
    store(library, post("one", title=title), post("two", title=title))
    assert [each.key for each in library.stories.relatives([library.stories.find("one")])] == ["two"]
    assert (library.stories.find("\0"), library.search.stories(Search(source="\0"))) == (None, [])


def test_the_fuller_of_two_copies_in_one_batch_is_kept(library):
    emptied = post("one")
    emptied.content.selftext = None
    store(library, post("one"), emptied)
    assert library.stories.find("one").story.content.selftext
