"""Resume a crawl after a crash, so that the same command ends with every record in its feed once."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

from scrapy import signals
from scrapy.crawler import Crawler

from satirescout.core.files.limits import MAX_LINE_BYTES
from satirescout.core.files.sanitize import flat_row
from satirescout.core.files.write import header_of
from satirescout.extensions.feed_export import CheckedFeedExporter, grows_line_by_line, local_path
from satirescout.extensions.library_writer import LibraryWriter
from satirescout.library.connection import library_of
from satirescout.middlewares.component import Component
from satirescout.middlewares.scrapy_internals import Feed, feeds_of
from satirescout.pipelines.base import context_of
from satirescout.records import Record
from satirescout.spiders.base import ScoutSpider

_ID_COLUMNS = ("post_id", "story_id", "source.url", "trend_id")
_ID_FIELDS = {"post_id", "story_id", "source", "trend_id", "crawl_time"}


class ResumeMarker:
    """A hidden file beside a feed. Each line is an unfinished run of one command: the feed's size then, and its id."""

    def __init__(self, feed: Path, command: str) -> None:
        self._feed = feed
        self._path = feed.with_name(f".{feed.name}.{sha256(command.encode()).hexdigest()[:8]}.unfinished")
        self.runs: dict[str, int] = {}
        with suppress(OSError):
            lines = re.findall(r"(\d{1,18}) (\w+)\n", self._path.read_text("ascii", "replace"))
            self.runs = {run_id: int(size) for size, run_id in lines}

    def place(self, run_id: str) -> None:
        # A folder that takes no new file should not stop a crawl that can write its feed.
        with suppress(OSError):
            size = self._feed.stat().st_size if self._feed.exists() else 0
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with self._path.open("a", encoding="ascii") as file:
                file.write(f"{size} {run_id}\n")

    def remove(self) -> None:
        with suppress(OSError):
            self._path.unlink()


def _identity(row: dict[str, Any]) -> str | None:
    """Identify a feed row by id and day, since tomorrow's figures for a trend are another record."""
    record_id = next(filter(None, map(row.get, _ID_COLUMNS)), None)
    return record_id and f"{record_id} {str(row.get('crawl_time', ''))[:10]}"


def _rows_from(path: Path, start: int, is_csv: bool) -> Iterator[dict[str, Any]]:
    """Read a feed's rows from an offset. An unreadable one counts as unwritten: it may double, but is not lost."""
    with suppress(OSError, csv.Error), path.open("rb") as file:
        file.seek(start)
        if is_csv:
            csv.field_size_limit(MAX_LINE_BYTES)
            yield from csv.DictReader(io.TextIOWrapper(file, "utf-8", "replace", newline=""), header_of(path))
            return
        for line in file:
            with suppress(ValueError, AttributeError, RecursionError):
                yield flat_row(
                    {name: value for name, value in json.loads(line).items() if name in _ID_FIELDS}
                )


class _AlreadyWritten:
    """Tell which items an unfinished run wrote to a feed."""

    def __init__(self, written: set[str], before_first: Callable[[], None]) -> None:
        self._written = written
        self._before_first: Callable[[], None] | None = before_first
        self.skipped = 0

    def __call__(self, item: Any) -> bool:
        if self._before_first:
            self._before_first()
            self._before_first = None
        was_written = bool(self._written) and self._was_written(item)
        self.skipped += was_written
        return was_written

    def _was_written(self, item: Any) -> bool:
        return (
            isinstance(item, Record)
            and _identity(flat_row(item.model_dump(include=_ID_FIELDS))) in self._written
        )


class Resumer(Component):
    """Reconcile the feed and the library after a crash, which can leave either ahead.

    An appended feed is not given again what an unfinished run wrote to it. A replaced feed is given again
    what that run stored, which `only_new` would otherwise drop.
    """

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._appended: list[tuple[ResumeMarker, _AlreadyWritten]] = []
        self._replaced: list[ResumeMarker] = []
        crawler.signals.connect(self._spider_opened, signals.spider_opened)
        crawler.signals.connect(self._spider_closed, signals.spider_closed)
        crawler.signals.connect(self._engine_stopped, signals.engine_stopped)

    def _spider_opened(self, spider: object) -> None:
        self._feeds = self._crawler.get_extension(CheckedFeedExporter)
        self._saver = self._crawler.get_extension(LibraryWriter)
        if self._feeds and not self._feeds.failure and isinstance(spider, ScoutSpider):
            for feed in feeds_of(self._feeds):
                path = local_path(feed)
                if path and (path.is_file() or not path.exists()):
                    self._watch(feed, path, spider)

    def _watch(self, feed: Feed, path: Path, spider: ScoutSpider[Any]) -> None:
        marker, written = ResumeMarker(path, spider.command), set[str]()
        appends = grows_line_by_line(feed)
        if not appends and not spider.only_new:
            return
        if appends and marker.runs:
            rows = _rows_from(path, min(marker.runs.values()), feed.format == "csv")
            written.update(filter(None, map(_identity, rows)))
        elif marker.runs:
            self._deliver_again(marker)
        run_id = self._saver.run_id if self._saver else "unsaved"
        only_once = _AlreadyWritten(written, lambda: marker.place(run_id))
        feed.skip_when(only_once)
        if appends:
            self._appended.append((marker, only_once))
        else:
            self._replaced.append(marker)

    def _deliver_again(self, marker: ResumeMarker) -> None:
        library, context = library_of(self._crawler), context_of(self._crawler)
        assert library is not None
        for run in marker.runs:
            context.deliver_again.update(row.key for row in library.records.rows("key", run_id=run))

    def _spider_closed(self) -> None:
        if skipped := max((only_once.skipped for _, only_once in self._appended), default=0):
            self._crawler.stats.set_value("feed/already_written", skipped)

    def _engine_stopped(self) -> None:
        spider = self._crawler.spider
        if not (self._appended or self._replaced) or not isinstance(spider, ScoutSpider):
            return
        failed = (self._feeds and self._feeds.failure) or (self._saver and self._saver.failure)
        if failed or not any(source.answered for source in spider.sources):
            return
        for marker in self._replaced:
            marker.remove()
        if self._crawler.stats.get_value("finish_reason") not in (None, "shutdown"):
            for marker, _ in self._appended:
                marker.remove()
