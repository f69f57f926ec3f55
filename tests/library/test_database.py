import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from satirescout.errors import LibraryError
from satirescout.library import database
from satirescout.library.library import Library
from satirescout.library.migrations import VERSION_TABLE
from satirescout.library.schema import metadata


def run_sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


def test_the_migrations_build_todays_schema_in_wal_mode(tmp_path):
    path = tmp_path / "new folder" / "library.db"
    with Library(str(path)) as library, library.database.reading() as connection:
        context = MigrationContext.configure(connection, opts={"version_table": VERSION_TABLE})
        assert compare_metadata(context, metadata) == []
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


def test_a_locked_library_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(database, "_LOCK_WAIT", 0.1)
    path = tmp_path / "library.db"
    with Library(str(path)) as library, closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(LibraryError, match="locked by another program"):
            library.memory.remember("a", "b")
