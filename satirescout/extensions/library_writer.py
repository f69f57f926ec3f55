"""Save records to the library once the feeds have them, and remove the stories that a source withdrew."""

import json
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import chain
from time import monotonic
from typing import IO, TYPE_CHECKING
from uuid import uuid4

from scrapy import signals
from scrapy.crawler import Crawler
from scrapy.exceptions import NotConfigured

from satirescout.core.crawl_state import config_of
from satirescout.core.errors import LibraryError
from satirescout.core.files.write import describe_write_error
from satirescout.extensions.feed_export import CheckedFeedExporter
from satirescout.extensions.plain_run import run_of
from satirescout.extensions.run_grade import RunGrade
from satirescout.extensions.shutdown_workaround import close_soon
from satirescout.library.connection import library_of
from satirescout.library.withdrawals import Withdrawal
from satirescout.middlewares.component import Component
from satirescout.pipelines.base import context_of
from satirescout.records.kinds import AnyRecord
from satirescout.records.run import Run
from satirescout.records.story import Story

if TYPE_CHECKING:
    from satirescout.library.rows import StoredRow

_BATCH = 500
_LONGEST_UNSAVED = 5.0


class LibraryWriter(Component):
    """Store only records that were delivered, since `only_new` skips what the library holds.

    Batches are committed as the crawl goes only while every feed is appended to, line by line.
    Otherwise they wait on disk until the feeds are whole.
    """

    def __init__(self, crawler: Crawler) -> None:
        if (library := library_of(crawler)) is None:
            raise NotConfigured
        from satirescout.library.rows import row_of
        from satirescout.library.rules import rules_version

        self._rules = rules_version(config_of(crawler))
        super().__init__(crawler)
        self._library, self._row_of = library, row_of
        self.run_id = uuid4().hex
        self._batch: list[StoredRow] = []
        self._withdrawals: list[Withdrawal] = []
        self._files = ExitStack()
        self._waiting: IO[str] | None = None
        self._copies: IO[str] | None = None
        self._saved_at = monotonic()
        self.failure: str | None = None
        crawler.signals.connect(self._spider_opened, signals.spider_opened)
        crawler.signals.connect(self._item_scraped, signals.item_scraped)

    def _spider_opened(self) -> None:
        context = context_of(self._crawler)
        context.withdraw, context.merge_copy = self._withdraw, self._keep_copy
        self._feeds = self._crawler.get_extension(CheckedFeedExporter)
        self._crawler.signals.connect(
            self._finish, signals.feed_exporter_closed if self._feeds else signals.spider_closed
        )

    def _withdraw(self, withdrawal: Withdrawal) -> None:
        """Queue a withdrawal. It waits for no feed, as removing text is safe whatever becomes of the crawl."""
        self._withdrawals.append(withdrawal)
        if len(self._withdrawals) >= _BATCH:
            batch, self._withdrawals = self._withdrawals, []
            try:
                self._library.records.withdraw(batch)
            except LibraryError as error:
                self._stop(error)

    def _keep_copy(self, story: Story) -> None:
        """Spool a later copy until the end, when it is known whether the first was delivered."""
        try:
            self._copies = self._copies or self._files.enter_context(tempfile.TemporaryFile("w+"))  # noqa: SIM115
            self._copies.write(json.dumps(self._row_of(story, self.run_id, rules=self._rules)) + "\n")
        except OSError as error:
            self._stop(error)

    def _item_scraped(self, item: object) -> None:
        if self.failure or not isinstance(item, AnyRecord):
            return
        self._batch.append(self._row_of(item, self.run_id, rules=self._rules))
        if len(self._batch) < _BATCH and monotonic() - self._saved_at < _LONGEST_UNSAVED:
            return
        batch, self._batch, self._saved_at = self._batch, [], monotonic()
        try:
            if self._feeds is None or self._feeds.deliver_so_far():
                self._library.records.save(batch)
            else:
                self._waiting = self._waiting or self._files.enter_context(tempfile.TemporaryFile("w+"))  # noqa: SIM115
                self._waiting.writelines(json.dumps(row) + "\n" for row in batch)
        except (LibraryError, OSError) as error:
            self._stop(error)

    def _finish(self) -> None:
        try:
            with self._files:
                self._library.records.withdraw(self._withdrawals)
                if not self.failure and not (self._feeds and self._feeds.has_failed()):
                    store = self._library.records
                    store.save(chain(_spooled(self._waiting), self._batch))
                    store.save(row for row in _spooled(self._copies) if store.holds(row["key"]))
                    self._save_run()
        except (LibraryError, OSError) as error:
            self._fail(error)
        self._library.database.close()

    def _save_run(self) -> None:
        run, grading = run_of(self._crawler), self._crawler.get_extension(RunGrade)
        stored = Run(
            run_id=self.run_id,
            spider=run.name,
            started_at=run.started_at,
            arguments=run.stored_arguments(),
            sources=run.source_reports(),
            grade=grading.grade if grading else None,
            made_up=run.made_up,
        )
        self._library.runs.add(stored)

    def _stop(self, error: Exception) -> None:
        self._fail(error)
        close_soon(self._crawler, "library_error")

    def _fail(self, error: Exception) -> None:
        self.failure = (
            describe_write_error("a temporary file", error) if isinstance(error, OSError) else str(error)
        )


def _spooled(file: IO[str] | None) -> Iterator["StoredRow"]:
    if file:
        file.seek(0)
        yield from map(json.loads, file)
