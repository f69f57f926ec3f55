"""The stored records."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from typing import TypedDict

from sqlalchemy import ColumnElement, bindparam, delete, func, select

from satirescout.library.database import Database
from satirescout.library.identity import key_of
from satirescout.library.schema import records
from satirescout.records import Record, RedditPost, SatirePiece, Trend
from satirescout.sources.satire.read import EXCERPT_NOTE

_PAGE = 500
_HOLDS = select(records.c.number).where(records.c.key == bindparam("key"))


class StoredRow(TypedDict):
    key: str
    kind: str
    run_id: str
    crawled_at: int
    fullness: int
    document: str


def _fullness(record: Record) -> int:
    if isinstance(record, RedditPost):
        has_text = record.content.selftext is not None or record.content.link_post
        return 2 * has_text + (record.engagement.score is not None)
    if isinstance(record, SatirePiece) and record.body is not None:
        return 1 if EXCERPT_NOTE in record.notes else 2
    return 0


def row_of(record: Record, run_id: str) -> StoredRow:
    crawl_time = record.crawl_time if isinstance(record, Trend) else record.source.crawl_time
    return StoredRow(
        key=key_of(record),
        kind=record.kind,
        run_id=run_id,
        crawled_at=int(datetime.fromisoformat(crawl_time).timestamp()),
        fullness=_fullness(record),
        document=record.model_dump_json(),
    )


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
            set_={name: insert.excluded[name] for name in StoredRow.__annotations__ if name != "key"},
            where=insert.excluded.fullness >= records.c.fullness,
        )
        # In key order, so that two writers take PostgreSQL's row locks in the same order.
        ordered = rows if self._database.is_sqlite else sorted(rows, key=lambda row: row["key"])
        with self._database.writing() as connection:
            connection.execute(upsert, list({row["key"]: dict(row) for row in ordered}.values()))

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
