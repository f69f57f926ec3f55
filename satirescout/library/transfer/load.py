"""Import a file into a library. It is read to its end first, so that a refusal has written nothing."""

import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from operator import itemgetter
from typing import IO

import orjson
from sqlalchemy import null, select

from satirescout.core.batches import batched
from satirescout.core.errors import LibraryError, OutputError
from satirescout.core.files import BadRow, FilePath, InputFileError, TruncatedFileError, read_rows
from satirescout.core.files.write import describe_write_error
from satirescout.library.clearances import bind_old_clearances
from satirescout.library.generated_texts import GeneratedText
from satirescout.library.kv_store import PSEUDONYM_KEY, value_query
from satirescout.library.library import Library
from satirescout.library.rows import StoredRow
from satirescout.library.schema import (
    RECORDS_LOCK,
    activity,
    key_values,
    marks,
    observations,
    records,
    runs,
    users,
)
from satirescout.library.transfer.lines import END, HEADER, SCOUT_DAY, SCOUT_PREFIX
from satirescout.library.transfer.parse import TooNew, parse
from satirescout.library.users import user_row
from satirescout.library.withdrawals import Withdrawal

_MOST_NAMED = 10
_TABLE_LINES = ("record", "withdrawal", "mark", "activity", "generated", "user", "observation", "run")


@dataclass(slots=True)
class Loaded:
    read: Counter[str] = field(default_factory=Counter)
    """Good lines, by type."""
    new_records: int = 0
    bad_rows: int = 0
    first_bad_rows: list[BadRow] = field(default_factory=list)
    cut_short: str | None = None
    keys: set[str] = field(default_factory=set, repr=False)
    scout: dict[str, str | None] = field(default_factory=dict)
    scout_day: int = 0

    def skip(self, row: BadRow) -> None:
        self.bad_rows += 1
        if self.bad_rows <= _MOST_NAMED:
            self.first_bad_rows.append(row)


def load(library: Library, path: FilePath, *, keep_key: bool = False, with_passwords: bool = False) -> Loaded:
    """Import a file. Doing so again changes nothing, so an interrupted import is finished by repeating it."""
    loaded = Loaded()
    try:
        with tempfile.TemporaryFile() as spool:
            spool.writelines(orjson.dumps(line) + b"\n" for line in _checked(path, loaded))
            spool.seek(0)
            if loaded.keys and not keep_key:
                _adopt_key(library, path, loaded.keys)
            _write(library, spool, loaded, with_passwords)
    except OSError as error:
        raise OutputError(describe_write_error("a temporary file", error)) from None
    return loaded


def _checked(path: FilePath, loaded: Loaded) -> Iterator[tuple[str, StoredRow]]:
    try:
        for row in read_rows(path):
            if isinstance(row, BadRow):
                loaded.skip(row)
                continue
            try:
                kind, stored = parse(row.fields)
            except ValueError as error:
                loaded.skip(BadRow(row.number, str(error)))
                continue
            except TooNew as version:
                cause = f"is from a newer SatireScout (row {row.number} has {version}); upgrade to import it"
                raise InputFileError(path, cause) from None
            loaded.read[kind] += 1
            if kind in _TABLE_LINES:
                yield kind, stored
            elif kind == PSEUDONYM_KEY:
                loaded.keys.add(stored["value"])
            elif kind == "scout":
                loaded.scout[stored["name"]] = stored["last_key"]
                loaded.scout_day = stored["day"]
    except TruncatedFileError as problem:
        loaded.cut_short = str(problem)
    if not loaded.read and loaded.first_bad_rows:
        first = loaded.first_bad_rows[0]
        raise InputFileError(path, f"has nothing to import: row {first.number}: {first.cause}")
    if loaded.read[HEADER] > loaded.read[END] and not loaded.cut_short:
        loaded.cut_short = str(InputFileError(path, "is cut short: the export's last line is missing"))


def _adopt_key(library: Library, path: FilePath, keys: set[str]) -> None:
    if len(keys) > 1:
        raise InputFileError(path, "joins exports with different pseudonym keys; import them one at a time")
    (key,) = keys
    with library.database.writing(RECORDS_LOCK) as connection:
        own = connection.scalar(value_query(PSEUDONYM_KEY))
        a_post = select(records.c.number).where(records.c.author.is_not(None)).limit(1)
        if own not in (None, key) and connection.scalar(a_post) is not None:
            raise LibraryError(
                f"the library {library.database.name} holds Reddit posts under another pseudonym key, so "
                "nothing was imported; import into an empty library, or add --keep-key to accept that an "
                "author who is in both will have two pseudonyms"
            )
        library.kv.write(connection, PSEUDONYM_KEY, key)


def _write(library: Library, spool: IO[bytes], loaded: Loaded, with_passwords: bool) -> None:
    records_before, runs_before = sum(library.records.counts().values()), library.runs.count()
    for kind, group in groupby(map(orjson.loads, spool), itemgetter(0)):
        for batch in batched(map(itemgetter(1), group)):
            if kind == "record":
                library.records.save(batch)
            elif kind == "withdrawal":
                library.records.withdraw([Withdrawal(**row) for row in batch])
            elif kind == "generated":
                library.generated.save(*(GeneratedText(**row) for row in batch))
            elif kind == "user":
                # A hash lets its owner in, so someone else's export must not bring one unasked.
                accounts = [
                    user_row(row["name"], row["password_hash"] if with_passwords else None) for row in batch
                ]
                _merge(library, kind, accounts)
            else:
                _merge(library, kind, batch)
    with library.database.writing(RECORDS_LOCK) as connection:
        bind_old_clearances(connection)
    if 0 < runs_before < library.runs.count():
        library.runs.sort_by_start()
    if loaded.scout_day and library.kv.get(SCOUT_PREFIX + "seen_after") is None:
        library.kv.set(SCOUT_DAY, str(loaded.scout_day))
    _carry_scout(library, loaded.scout)
    loaded.new_records = max(0, sum(library.records.counts().values()) - records_before)


def _merge(library: Library, kind: str, rows: list[StoredRow]) -> None:
    tables = {"mark": marks, "activity": activity, "user": users, "observation": observations, "run": runs}
    insert = library.database.insert(tables[kind])
    if kind == "mark":
        change: dict[str, object] = {name: insert.excluded[name] for name in rows[0] if name != "key"}
        change |= {"checked_version": null(), "cleared_version": null()}
        is_later = insert.excluded.at > marks.c.at
        insert = insert.on_conflict_do_update(index_elements=["key"], set_=change, where=is_later)
    elif kind == "activity":
        is_removal = insert.excluded.action == "removed_note"
        erased = {"action": "removed_note", "value": ""}
        insert = insert.on_conflict_do_update(index_elements=["id"], set_=erased, where=is_removal)
    elif kind == "user":
        password = {"password_hash": insert.excluded.password_hash}
        has_none = users.c.password_hash.is_(None)
        insert = insert.on_conflict_do_update(index_elements=["login"], set_=password, where=has_none)
    else:
        insert = insert.on_conflict_do_nothing()
    with library.database.writing(RECORDS_LOCK) as connection:
        connection.execute(insert, rows)


def _carry_scout(library: Library, last_keys: dict[str, str | None]) -> None:
    """Import how far the scout had seen, unless this library has had a scout of its own."""
    with library.database.writing(RECORDS_LOCK) as connection:
        for name, key in last_keys.items():
            number = connection.scalar(select(records.c.number).where(records.c.key == key))
            row = {"key": SCOUT_PREFIX + name, "value": str(number or 0)}
            connection.execute(library.database.insert(key_values).on_conflict_do_nothing(), row)
