"""The stored records."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, and_, bindparam, delete, func, select

from satirescout.library.database import Database
from satirescout.library.keys import indexable
from satirescout.library.rows import StoredRow
from satirescout.library.schema import records

NO_RUN = "imported"
"""The run of a record that came from a feed or a plain export."""
RECORDS_LOCK = 0x5A70
"""Writers take turns, so that none deadlock and records become visible in the order of their numbers."""

_PAGE = 500
_HOLDS = select(records.c.number).where(records.c.key == bindparam("key"))


class RecordStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def save(self, rows: Sequence[StoredRow]) -> None:
        """A record seen again replaces the stored one, unless it has lost its text or its score."""
        self._upsert(rows, lambda new: new.fullness >= records.c.fullness)

    def merge(self, rows: Sequence[StoredRow]) -> None:
        """For copies of any age: as `save`, but only a later one replaces the stored one."""
        old = records.c

        def is_better(new: Any) -> ColumnElement[bool]:
            adds = (new.fullness > old.fullness) | ((old.run_id == NO_RUN) & (new.run_id != NO_RUN))
            is_later = (new.crawled_at > old.crawled_at) | ((new.crawled_at == old.crawled_at) & adds)
            return and_(is_later, new.fullness >= old.fullness)

        self._upsert(rows, is_better)

    def _upsert(self, rows: Sequence[StoredRow], replaces: Callable[[Any], ColumnElement[bool]]) -> None:
        if not rows:
            return
        insert = self._database.insert(records).inline()
        upsert = insert.on_conflict_do_update(
            index_elements=[records.c.key],
            set_={name: insert.excluded[name] for name in rows[0] if name != "key"},
            where=replaces(insert.excluded),
        )
        with self._database.writing(RECORDS_LOCK) as connection:
            connection.execute(upsert, list(rows))

    def holds(self, key: str) -> bool:
        with self._database.reading() as connection:
            return connection.scalar(_HOLDS, {"key": indexable(key)}) is not None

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
        return (row.document for row in self.rows(kind=kind, run_id=run_id))

    def rows(self, *columns: str, kind: str | None = None, run_id: str | None = None) -> Iterator[Any]:
        """As `documents`, with more columns beside `document`."""
        wanted = [records.c[name] for name in ("number", "document", *columns)]
        query = select(*wanted).where(*_conditions(kind, run_id))
        last = 0
        while True:
            with self._database.reading() as connection:
                page = connection.execute(
                    query.where(records.c.number > last).order_by(records.c.number).limit(_PAGE)
                ).all()
            if not page:
                return
            last = page[-1].number
            yield from page

    def forget(self, keys: Iterable[str]) -> None:
        keys = list(keys)
        with self._database.writing(RECORDS_LOCK) as connection:
            for start in range(0, len(keys), _PAGE):
                connection.execute(delete(records).where(records.c.key.in_(keys[start : start + _PAGE])))
        self._database.wipe_log()


def _conditions(kind: str | None, run_id: str | None) -> list[ColumnElement[bool]]:
    return [
        column == value for column, value in ((records.c.kind, kind), (records.c.run_id, run_id)) if value
    ]
