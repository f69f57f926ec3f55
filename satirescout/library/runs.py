"""Store each crawl's run, with its sources and its grade."""

from datetime import datetime

from sqlalchemy import func, select, update

from satirescout.library.database import Database
from satirescout.library.schema import runs
from satirescout.records.run import Run

_SORTING_LOCK = 0x5A6F


def row_of_run(run: Run) -> dict[str, object]:
    return {
        "run_id": run.run_id,
        "spider": run.spider,
        "started_at": int(datetime.fromisoformat(run.started_at).timestamp()),
        "document": run.model_dump_json(),
    }


class Runs:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, run: Run) -> None:
        with self._database.writing() as connection:
            connection.execute(self._database.insert(runs).on_conflict_do_nothing(), row_of_run(run))

    def count(self) -> int:
        return self._database.value(select(func.count()).select_from(runs)) or 0

    def spiders(self) -> list[str]:
        return sorted(self._database.values(select(runs.c.spider).distinct()))

    def sort_by_start(self) -> None:
        """Renumber the runs by start time after an import. The new numbers lie below every one in use."""
        with self._database.writing(_SORTING_LOCK) as connection:
            query = select(runs.c.number).order_by(runs.c.started_at, runs.c.number)
            numbers = list(connection.scalars(query))
            for new, old in enumerate(numbers, min([0, *numbers]) - len(numbers)):
                connection.execute(update(runs).where(runs.c.number == old).values(number=new))

    def latest(self, spider: str | None = None, count: int | None = 1) -> list[Run]:
        """Newest first."""
        query = select(runs.c.document).order_by(runs.c.number.desc()).limit(count)
        documents = self._database.values(query.where(runs.c.spider == spider) if spider else query)
        return [self._database.parse(Run, document) for document in documents]
