"""Each crawl, with its sources and its grade."""

from datetime import datetime

from sqlalchemy import select

from satirescout.library.database import Database
from satirescout.library.schema import runs
from satirescout.records.run import Run


class Runs:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, run: Run) -> None:
        row = {
            "run_id": run.run_id,
            "spider": run.spider,
            "started_at": int(datetime.fromisoformat(run.started_at).timestamp()),
            "document": run.model_dump_json(),
        }
        with self._database.writing() as connection:
            connection.execute(self._database.insert(runs).on_conflict_do_nothing(), row)

    def latest(self, spider: str | None = None, count: int | None = 1) -> list[Run]:
        """Newest first."""
        query = select(runs.c.document).order_by(runs.c.number.desc()).limit(count)
        with self._database.reading() as connection:
            documents = connection.scalars(query.where(runs.c.spider == spider) if spider else query)
            return [Run.model_validate_json(document) for document in documents]
