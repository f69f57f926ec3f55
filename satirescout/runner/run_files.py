"""Write a run's stats file and its HAR recording."""

import json
import logging
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

from scrapy import signals
from scrapy.crawler import Crawler
from scrapy.exceptions import NotConfigured

from satirescout.core.config import Config
from satirescout.core.errors import OutputError
from satirescout.core.files.write import write_whole
from satirescout.extensions.plain_run import run_of
from satirescout.extensions.recorder import Recorder
from satirescout.middlewares.component import Component
from satirescout.middlewares.har.entries import har_document
from satirescout.records.fields import format_time
from satirescout.runner.result import CrawlResult, build_result, merged_stats

logger = logging.getLogger(__name__)

UNDER_RUNNER = "SATIRESCOUT_UNDER_RUNNER"


class RunFiles(Component):
    """Finish a crawl that one of Scrapy's own commands started. `runner.run` does this itself, for all its crawls."""

    def __init__(self, crawler: Crawler) -> None:
        if crawler.settings.getbool(UNDER_RUNNER):
            raise NotConfigured
        super().__init__(crawler)
        crawler.signals.connect(self._engine_stopped, signals.engine_stopped)

    def _engine_stopped(self) -> None:
        result = build_result(self._crawler)
        write_run_files(run_of(self._crawler).config, [self._crawler], [result])
        for error in result.errors:
            logger.error(error)
        for graded in filter(lambda each: each.fails_gate, result.graded):
            logger.error(
                "The %s grade does not pass SATIRESCOUT_FAIL_UNDER (%g)", graded.rubric.name, graded.floor
            )


def write_run_files(config: Config, crawlers: Sequence[Crawler], results: Sequence[CrawlResult]) -> None:
    documents: list[tuple[Path, object]] = []
    if config.stats_file:
        documents.append((config.stats_file, merged_stats(results)))
    if config.record:
        recorders = filter(None, (crawler.get_extension(Recorder) for crawler in crawlers))
        entries = [entry for recorder in recorders for entry in recorder.entries]
        entries.sort(key=lambda entry: entry["startedDateTime"])
        first = run_of(crawlers[0])
        har = har_document(entries, first.started_at, made_up=first.made_up, key_names=config.keys)
        documents.append((config.record, har))
    for path, document in documents:
        try:
            write_whole(path, json.dumps(document, indent=1, default=_as_text).encode() + b"\n")
        except OutputError as error:
            results[0].errors.append(str(error))


def _as_text(value: object) -> str:
    return format_time(value) if isinstance(value, datetime) else str(value)
