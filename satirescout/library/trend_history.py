"""Store trend counts over time, from which weekly growth is worked out."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from datetime import UTC, datetime

from sqlalchemy import delete, select

from satirescout.analysis.trends import Observation
from satirescout.library.database import Database
from satirescout.library.schema import observations

_LARGEST_COUNT = 2**63 - 1


class History:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, seen: Iterable[Observation]) -> None:
        rows = [
            {**asdict(each), "at": int(each.at.timestamp())}
            for each in seen
            if max(each.window_count or 0, each.lifetime_count or 0) <= _LARGEST_COUNT
        ]
        if rows:
            # In one order, so that two writers on PostgreSQL cannot deadlock.
            rows.sort(key=lambda row: (row["trend_id"], row["at"]))
            with self._database.writing() as connection:
                connection.execute(self._database.insert(observations).on_conflict_do_nothing(), rows)

    def of(self, trend_ids: Sequence[str], since: datetime) -> dict[str, list[Observation]]:
        found = defaultdict(list)
        recent = (
            select(observations).where(observations.c.at >= since.timestamp()).order_by(observations.c.at)
        )
        for row in self._database.rows_among(recent, observations.c.trend_id, trend_ids):
            at = datetime.fromtimestamp(row.at, UTC)
            found[row.trend_id].append(Observation(row.trend_id, at, row.window_count, row.lifetime_count))
        return dict(found)

    def forget(self, trend_ids: Sequence[str] = (), before: datetime | None = None) -> None:
        with self._database.writing() as connection:
            for trend_id in trend_ids:
                connection.execute(delete(observations).where(observations.c.trend_id == trend_id))
            if before:
                connection.execute(delete(observations).where(observations.c.at < before.timestamp()))
