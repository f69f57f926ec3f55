"""The stored records."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime

from sqlalchemy import ColumnElement, bindparam, delete, func, select

from satirescout.library.database import Database
from satirescout.library.rows import StoredRow
from satirescout.library.schema import records

_PAGE = 500
_HOLDS = select(records.c.number).where(records.c.key == bindparam("key"))


class Shelf:
    def __init__(self, database: Database) -> None:
        self._database = database

    def save(self, rows: Sequence[StoredRow]) -> None:
        """A record seen again replaces the stored one, unless it has lost its text or its score."""
        if not rows:
            return
        insert = self._database.insert(records)
        upsert = insert.on_conflict_do_update(
            index_elements=[records.c.key],
            set_={name: insert.excluded[name] for name in rows[0] if name != "key"},
            where=insert.excluded.fullness >= records.c.fullness,
        )
        # In key order, so that two writers take PostgreSQL's row locks in the same order.
        ordered = rows if self._database.is_sqlite else sorted(rows, key=lambda row: row["key"])
        with self._database.writing() as connection:
            connection.execute(upsert, list({row["key"]: row for row in ordered}.values()))

    def holds(self, key: str) -> bool:
        with self._database.reading() as connection:
            return connection.scalar(_HOLDS, {"key": key}) is not None

    def counts(self) -> dict[str, int]:
        with self._database.reading() as connection:
            counted = connection.execute(select(records.c.kind, func.count()).group_by(records.c.kind))
            return dict(counted.all())

    def keys(self, kind: str | None = None, crawled_before: datetime | None = None) -> list[str]:
        query = select(records.c.key).where(*_conditions(kind, None)).order_by(records.c.number)
        if crawled_before:
            query = query.where(records.c.crawled_at < crawled_before.timestamp())
        with self._database.reading() as connection:
            return list(connection.scalars(query))

    def documents(self, kind: str | None = None, run_id: str | None = None) -> Iterator[str]:
        """Each record's JSON, oldest first, in flat memory."""
        query = select(records.c.number, records.c.document).where(*_conditions(kind, run_id))
        last = 0
        while True:
            with self._database.reading() as connection:
                page = connection.execute(
                    query.where(records.c.number > last).order_by(records.c.number).limit(_PAGE)
                ).all()
            if not page:
                return
            last = page[-1].number
            yield from (row.document for row in page)

    def forget(self, keys: Iterable[str]) -> None:
        keys = list(keys)
        with self._database.writing() as connection:
            for start in range(0, len(keys), _PAGE):
                connection.execute(delete(records).where(records.c.key.in_(keys[start : start + _PAGE])))
        self._database.wipe_log()


def _conditions(kind: str | None, run_id: str | None) -> list[ColumnElement[bool]]:
    return [
        column == value for column, value in ((records.c.kind, kind), (records.c.run_id, run_id)) if value
    ]
