"""Store, merge, withdraw and read back records."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date, datetime
from typing import Any

from sqlalchemy import ColumnElement, Connection, bindparam, delete, func, select, tuple_, update

from satirescout.core.batches import batched
from satirescout.library.database import Database
from satirescout.library.generated_texts import delete_generated_from
from satirescout.library.keys import indexable
from satirescout.library.merging import merged_row
from satirescout.library.rows import FieldTimes, StoredRow
from satirescout.library.schema import RECORDS_LOCK, key_values, marks, records, withdrawals
from satirescout.library.withdrawals import Withdrawal, stamp_of
from satirescout.records import Trend
from satirescout.records.kinds import KINDS, AnyRecord
from satirescout.records.story import Story

_PAGE = 500
_TRENDS_SHOWN_FOR = 14 * 86_400
_COLUMNS = [column for column in records.c if column.name != "number"]
_IS_GONE = ~select(records.c.number).where(records.c.key == withdrawals.c.key).exists()
_HOLDS = select(records.c.number).where(records.c.key == bindparam("key"))


class RecordStore:
    def __init__(self, database: Database, check_clearances: Callable[[ColumnElement[bool]], None]) -> None:
        self._database, self._check_clearances = database, check_clearances

    def save(self, rows: Iterable[StoredRow]) -> None:
        """Merge each row with what is stored under its key. Every way into the library ends here."""
        for page in batched(rows):
            with self._database.writing(RECORDS_LOCK) as connection:
                self._merge(connection, [row["key"] for row in page], page)
            # Now, as the next crawl may find the new evidence edited out again.
            self._check_clearances(records.c.key.in_([row["key"] for row in page]))

    def withdraw(self, withdrawn: Sequence[Withdrawal]) -> None:
        """Remove what was observed before each withdrawal, and keep it out when it is loaded again."""
        insert = self._database.insert(withdrawals)
        times = ("observed_at", "crawled_at")
        upsert = insert.on_conflict_do_update(
            index_elements=["key", "reason"],
            set_={name: insert.excluded[name] for name in times},
            where=tuple_(*(insert.excluded[name] for name in times))
            > tuple_(*(withdrawals.c[name] for name in times)),
        )
        changed = 0
        for page in batched(withdrawn):
            latest = {(each.key, each.reason): each._asdict() for each in sorted(page)}
            with self._database.writing(RECORDS_LOCK) as connection:
                connection.execute(upsert, list(latest.values()))
                changed += self._merge(connection, [each.key for each in page], [])
        if changed:
            self._database.wipe_log()

    def withdraw_stored(self, withdrawn: Sequence[Withdrawal]) -> None:
        """Withdraw what the source, asked just now, says is gone, however late the stored copy is."""
        query = select(records.c.key, records.c.kind, records.c.document)
        rows = self._database.rows_among(query, records.c.key, [each.key for each in withdrawn])
        stored = {row.key: self._parse(row._asdict()) for row in rows}
        stamps = {key: stamp_of(story) for key, story in stored.items() if isinstance(story, Story)}
        self.withdraw(
            [
                Withdrawal(each.key, each.reason, *max(each.stamp, stamps.get(each.key, each.stamp)))
                for each in withdrawn
            ]
        )

    def _merge(self, connection: Connection, keys: Sequence[str], rows: Sequence[StoredRow]) -> int:
        """Return the number of rows written or deleted."""
        query = select(*_COLUMNS).where(records.c.key.in_(keys))
        stored = {row.key: row._asdict() for row in connection.execute(query)}
        versions, withdrawn = defaultdict(list), defaultdict(list)
        for row in (*stored.values(), *rows):
            versions[row["key"]].append(row)
        for found in connection.execute(select(withdrawals).where(withdrawals.c.key.in_(keys))):
            withdrawn[found.key].append(Withdrawal(*found))
        merged = {key: merged_row(each, withdrawn[key], self._parse) for key, each in versions.items()}
        if gone := [key for key, row in merged.items() if row is None and key in stored]:
            connection.execute(delete(records).where(records.c.key.in_(gone)))
            delete_generated_from(connection, gone)
            _delete_cached_answers(connection, {stored[key]["kind"] for key in gone})
            connection.execute(update(withdrawals).where(withdrawals.c.key.in_(gone)).values(was_stored=1))
        if changed := [row for key, row in merged.items() if row and row != stored.get(key)]:
            insert = self._database.insert(records).inline()
            columns = {
                column.name: insert.excluded[column.name] for column in _COLUMNS if column.name != "key"
            }
            connection.execute(insert.on_conflict_do_update(index_elements=["key"], set_=columns), changed)
        return len(gone) + len(changed)

    def _parse(self, row: StoredRow) -> AnyRecord:
        model: Any = KINDS[row["kind"]]
        record: AnyRecord = self._database.parse(model, row["document"])
        return record

    def withdrawn_among(self, keys: Iterable[str]) -> set[str]:
        """Return those that were withdrawn or purged, and have not been restored."""
        query = select(withdrawals.c.key).where(_IS_GONE)
        return {row.key for row in self._database.rows_among(query, withdrawals.c.key, keys)}

    def withdrawal_reason(self, keys: Iterable[str]) -> str | None:
        """Return why the record under any of these keys was last withdrawn, unless it has been restored."""
        query = select(withdrawals.c.reason).where(_IS_GONE, withdrawals.c.key.in_(list(keys)))
        reason: str | None = self._database.value(query.order_by(withdrawals.c.crawled_at.desc()).limit(1))
        return reason

    def withdrawn_stars(self, since: datetime) -> list[Withdrawal]:
        """Return the starred stories that their source has taken back since then."""
        query = select(withdrawals).join(marks, marks.c.key == withdrawals.c.key)
        query = query.where(marks.c.verdict == "starred", _IS_GONE, withdrawals.c.reason != "purged")
        query = query.where(withdrawals.c.crawled_at >= since.timestamp())
        found = sorted((Withdrawal(*row) for row in self._database.rows(query)), key=lambda each: each.stamp)
        return sorted({each.key: each for each in found}.values())

    def lately_withdrawn(self, since: datetime) -> list[str]:
        """Return the keys of the stored stories that their source has taken back since then, latest first."""
        query = select(withdrawals.c.key).where(_IS_GONE, withdrawals.c.was_stored == 1)
        query = query.where(withdrawals.c.crawled_at >= since.timestamp())
        keys = dict.fromkeys(self._database.values(query.order_by(withdrawals.c.crawled_at.desc())))
        purged = self.purged()
        return [key for key in keys if key not in purged]

    def purged(self) -> set[str]:
        return set(self._database.values(select(withdrawals.c.key).where(withdrawals.c.reason == "purged")))

    def allow(self, keys: Iterable[str]) -> None:
        """Let purged records be collected again."""
        with self._database.writing(RECORDS_LOCK) as connection:
            for page in batched(keys):
                purges = (withdrawals.c.key.in_(page), withdrawals.c.reason == "purged")
                connection.execute(delete(withdrawals).where(*purges))

    def starred(self) -> set[str]:
        return set(self._database.values(select(marks.c.key).where(marks.c.verdict == "starred")))

    def note_listed(self, keys: Iterable[str], day: date) -> None:
        with self._database.writing(RECORDS_LOCK) as connection:
            for page in batched(keys):
                first_time = (records.c.key.in_(page), records.c.listed_on == 0)
                connection.execute(update(records).where(*first_time).values(listed_on=day.toordinal()))

    def documents_of(self, keys: Iterable[str]) -> dict[str, str]:
        query = select(records.c.key, records.c.document)
        return dict(self._database.rows_among(query, records.c.key, keys))

    def deleted_comments_of(self, keys: Iterable[str]) -> dict[str, set[str]]:
        """Return, by post, the ids of the comments that the source has shown as deleted, and not restored."""
        columns = (records.c.key, records.c.field_times, records.c.document)
        query = select(*columns).where(records.c.field_times.contains('"deleted_comments":{"'))
        return {
            key: set(FieldTimes.model_validate_json(times).deleted_comments)
            - {each["comment_id"] for each in json.loads(document)["comments"]}
            for key, times, document in self._database.rows_among(query, records.c.key, keys)
        }

    def latest_trends(self) -> list[Trend]:
        """Return each platform and region's trends of its latest day, within two weeks of the latest of all."""
        of_trends = records.c.kind == "trend"
        with self._database.reading() as connection:
            last = connection.scalar(select(func.max(records.c.crawled_at)).where(of_trends)) or 0
            query = select(records.c.document).where(
                of_trends, records.c.crawled_at > last - _TRENDS_SHOWN_FOR
            )
            trends = [
                self._database.parse(Trend, each)
                for each in connection.scalars(query.order_by(records.c.number))
            ]
        days: dict[tuple[str, str], str] = {}
        for trend in sorted(trends, key=lambda trend: trend.crawl_time):
            days[trend.platform, trend.region] = trend.crawl_time[:10]
        return [trend for trend in trends if trend.crawl_time[:10] == days[trend.platform, trend.region]]

    def holds(self, key: str) -> bool:
        with self._database.reading() as connection:
            return connection.scalar(_HOLDS, {"key": indexable(key)}) is not None

    def title_of(self, key: str) -> str | None:
        query = select(records.c.kind, records.c.document).where(records.c.key == key)
        with self._database.reading() as connection:
            record = (row := connection.execute(query).first()) and self._parse(row._asdict())
        return record.title if isinstance(record, Story) else None

    def counts(self) -> dict[str, int]:
        counted = self._database.rows(select(records.c.kind, func.count()).group_by(records.c.kind))
        return dict(counted)

    def keys(self, kind: str | None = None, crawled_before: datetime | None = None) -> list[str]:
        query = select(records.c.key).where(*_conditions(kind, None)).order_by(records.c.number)
        if crawled_before:
            query = query.where(records.c.crawled_at < crawled_before.timestamp())
        return self._database.values(query)

    def documents(self, kind: str | None = None, run_id: str | None = None) -> Iterator[str]:
        """Yield each record's JSON, oldest first, in flat memory."""
        return (row.document for row in self.rows(kind=kind, run_id=run_id))

    def rows(self, *columns: str, kind: str | None = None, run_id: str | None = None) -> Iterator[Any]:
        """Yield each record's row, oldest first, with `columns` beside `document`."""
        wanted = [records.c[name] for name in ("number", "document", *columns)]
        query = select(*wanted).where(*_conditions(kind, run_id)).order_by(records.c.number).limit(_PAGE)
        last = 0
        while page := self._database.rows(query.where(records.c.number > last)):
            last = page[-1].number
            yield from page

    def forget(self, keys: Iterable[str]) -> None:
        """Delete records. Unlike withdrawn ones, they may be collected again."""
        with self._database.writing(RECORDS_LOCK) as connection:
            for page in batched(keys):
                connection.execute(delete(records).where(records.c.key.in_(page)))
                delete_generated_from(connection, page)
        self._database.wipe_log()


def _delete_cached_answers(connection: Connection, kinds: set[str]) -> None:
    """Empty the language model's cache, since an answer may quote a story and is not filed under its id.

    Analyses of satire quote no post and cost money, so they stay unless a piece is what goes.
    """
    cached = delete(key_values).where(key_values.c.key.startswith("llm/"))
    is_of_satire = key_values.c.value.contains('"satire_angle":')
    connection.execute(cached if "satire" in kinds else cached.where(~is_of_satire))


def _conditions(kind: str | None, run_id: str | None) -> list[ColumnElement[bool]]:
    return [
        column == value for column, value in ((records.c.kind, kind), (records.c.run_id, run_id)) if value
    ]
