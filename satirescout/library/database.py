"""Open and migrate the database, and turn its errors into plain messages."""

import os
import re
import sqlite3
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from sqlalchemy import URL, Connection, Table, create_engine, event, inspect, make_url, text
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError, DBAPIError
from sqlalchemy.pool import StaticPool
from sqlalchemy.sql import ColumnElement, Executable, Select

from satirescout.core.batches import batched
from satirescout.core.errors import LibraryError, UsageError
from satirescout.library import migrations
from satirescout.library.schema import metadata
from satirescout.library.search.triggers import create_search_index

_Model = TypeVar("_Model", bound=BaseModel)

_LOCK_WAIT = 20
_MIGRATION_LOCK = 0x5A71
_CAUSES = {
    "locked": "is locked by another program; close that program and try again",
    "not a database": "is corrupt, or is not a database; restore a copy, or name another in SATIRESCOUT_LIBRARY",
    "malformed": "is corrupt; restore a copy, or name another in SATIRESCOUT_LIBRARY",
    "disk is full": "cannot be written: the disk is full",
    "disk I/O error": "cannot be written: the disk is full or failing",
    "readonly": "cannot be written: permission denied",
    "unable to open": "cannot be opened: it is a folder, or permission is denied",
}
_POSTGRES_CAUSES = {
    "password": "refused the user name or password",
    "Connection refused": "cannot be reached: no server is listening there",
    "timeout expired": "cannot be reached: the server did not answer",
    "resolve host": "cannot be reached: its host name is unknown",
    "permission denied": "cannot be used: this user lacks permission on its schema or tables",
}
_MISTYPED_URL = re.compile(r"postgres(ql)?(\+\w+)?:|.*\bpassword\s*=", re.IGNORECASE)
# Part of such a password would be taken for the host, which messages name.
_BARE_AT_SIGN = re.compile(r"[^:]*://[^:/]*:[^@]*@.*@|.*[?&]password=[^&]*@")


def _url_of(location: str) -> URL:
    if "://" not in location:
        if _MISTYPED_URL.match(location):
            raise UsageError("SATIRESCOUT_LIBRARY: write postgresql://USER:PASSWORD@HOST:PORT/DATABASE")
        return URL.create("sqlite", database=os.path.expanduser(location))  # noqa: PTH111
    if _BARE_AT_SIGN.match(location):
        raise UsageError("SATIRESCOUT_LIBRARY: write an @ in a password as %40")
    try:
        url = make_url(location)
    except (ArgumentError, ValueError):
        raise UsageError("SATIRESCOUT_LIBRARY is neither a path nor a database URL") from None
    if url.get_backend_name().lower() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() != "sqlite":
        raise UsageError(
            f"SATIRESCOUT_LIBRARY: {url.get_backend_name()} is not supported; use SQLite or PostgreSQL"
        )
    return url


def _prepare_sqlite(connection: sqlite3.Connection, _: object) -> None:
    # Transactions are begun by hand, so that they cover DDL and take the lock.
    connection.isolation_level = None
    deadline = time.monotonic() + _LOCK_WAIT
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            break
        except sqlite3.OperationalError as error:
            # Switching to WAL does not wait its turn when two programs create the file at once.
            if "locked" not in str(error) or time.monotonic() > deadline:
                raise
            time.sleep(0.05)
    connection.execute("PRAGMA synchronous = NORMAL")
    connection.execute("PRAGMA secure_delete = ON")


class Database:
    def __init__(self, location: str) -> None:
        """`location` is a path, a URL, or `:memory:`."""
        url = _url_of(location)
        self.is_sqlite = url.get_backend_name() == "sqlite"
        shown = url.set(drivername=url.get_backend_name(), query={})  # A query may hold the password.
        self.name = (url.database or "") if self.is_sqlite else shown.render_as_string(hide_password=True)
        in_memory = self.is_sqlite and url.database in (None, "", ":memory:")
        options: dict[str, Any] = {
            "connect_args": {"connect_timeout": _LOCK_WAIT, "client_encoding": "utf8"},
            "pool_pre_ping": True,
        }
        if self.is_sqlite:
            options = {"connect_args": {"timeout": _LOCK_WAIT, "check_same_thread": False}}
        if in_memory:
            options["poolclass"] = StaticPool
        elif self.is_sqlite:
            self._create_privately(Path(self.name))
        try:
            self._engine = create_engine(url, **options)
        except ImportError:
            raise UsageError(
                'a PostgreSQL library needs the postgres extra: pip install ".[postgres]"'
            ) from None
        except ArgumentError:
            raise UsageError("SATIRESCOUT_LIBRARY is neither a path nor a database URL") from None
        if self.is_sqlite:
            event.listen(self._engine, "connect", _prepare_sqlite)
        try:
            if in_memory:
                with self.writing() as connection:
                    metadata.create_all(connection)
                    create_search_index(connection)
            else:
                self._migrate()
        except LibraryError:
            self.close()
            raise

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        try:
            with self._engine.connect() as connection:
                yield connection
        except (DBAPIError, sqlite3.Error) as error:
            raise self._explain(error) from None

    @contextmanager
    def writing(self, lock: int | None = None) -> Iterator[Connection]:
        """Open a transaction. With `lock`, no other with the same number runs beside it, as on SQLite always."""
        with self.reading() as connection:
            if self.is_sqlite:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            elif lock is not None:
                connection.execute(text("SELECT pg_advisory_xact_lock(:lock)"), {"lock": lock})
            yield connection
            connection.commit()

    def rows(self, query: Executable) -> Sequence[Any]:
        with self.reading() as connection:
            return connection.execute(query).all()

    def values(self, query: Executable) -> list[Any]:
        return [row[0] for row in self.rows(query)]

    def value(self, query: Executable) -> Any:
        return next(iter(self.values(query)), None)

    def rows_among(self, query: Select[Any], column: ColumnElement[Any], values: Iterable[Any]) -> list[Any]:
        """Select the rows whose `column` holds one of any number of `values`."""
        return [row for batch in batched(values) for row in self.rows(query.where(column.in_(batch)))]

    def insert(self, table: Table) -> sqlite.Insert | postgresql.Insert:
        """Build an INSERT that can be an upsert, in this database's dialect."""
        return sqlite.insert(table) if self.is_sqlite else postgresql.insert(table)

    def parse(self, model: type[_Model], document: str) -> _Model:
        """Parse a stored document. SQLite keeps no checksums, so damage inside a text shows only here."""
        try:
            return model.model_validate_json(document)
        except ValidationError:
            raise LibraryError(f"the library {self.name} {_CAUSES['malformed']}") from None

    def wipe_log(self) -> None:
        """Erase deleted text from SQLite's write-ahead log, and its words from the full-text index."""
        if self.is_sqlite:
            with self.writing() as connection:
                connection.exec_driver_sql("INSERT INTO search_index (search_index) VALUES ('optimize')")
            with self.reading() as connection:
                connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

    def check(self) -> None:
        """Raise unless the database can be written and, on SQLite, every page of it is sound."""
        with self.writing():
            pass
        if self.is_sqlite:
            with self.reading() as connection:
                if connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
                    raise LibraryError(f"the library {self.name} {_CAUSES['malformed']}")

    def _create_privately(self, path: Path) -> None:
        """Create the file for its owner alone, as it holds the pseudonym key."""
        try:
            if not path.exists():
                path.parent.mkdir(parents=True, exist_ok=True)
                path.touch(mode=0o600)
        except OSError as error:
            raise LibraryError(f"the library {path} cannot be created: {error.strerror}") from None

    def _migrate(self) -> None:
        with self.reading() as connection:
            if self._revision(connection) == migrations.REVISIONS[-1]:
                return
        with self.writing(_MIGRATION_LOCK) as connection:
            if self._revision(connection) != migrations.REVISIONS[-1]:
                migrations.upgrade(connection)

    def _revision(self, connection: Connection) -> str | None:
        tables = set(inspect(connection).get_table_names())
        if migrations.VERSION_TABLE not in tables:
            if tables & set(metadata.tables) or (tables and self.is_sqlite):
                raise LibraryError(f"{self.name} is some other program's database, not a SatireScout library")
            return None
        revision: str | None = connection.scalar(text(f"SELECT version_num FROM {migrations.VERSION_TABLE}"))
        if revision not in migrations.REVISIONS:
            raise LibraryError(
                f"the library {self.name} was written by a newer SatireScout; upgrade to open it"
            )
        return revision

    def _explain(self, error: Exception) -> LibraryError:
        said = " ".join(str(getattr(error, "orig", error)).split())
        causes = _CAUSES if self.is_sqlite else _POSTGRES_CAUSES
        said = said.rpartition("FATAL: ")[2]
        cause = next((cause for sign, cause in causes.items() if sign in said), f"failed: {said[:300]}")
        return LibraryError(f"the library {self.name} {cause}")
