"""Keep keys, personal details, items' text and control codes out of the log."""

import logging
import re
from functools import cache
from typing import Any, Self
from weakref import WeakSet

from scrapy.crawler import Crawler
from scrapy.logformatter import LogFormatter, LogFormatterResult

from satirescout.analysis.privacy import mask
from satirescout.core.crawl_state import config_of
from satirescout.core.files.sanitize import without_controls
from satirescout.middlewares.component import Component
from satirescout.records import Trend
from satirescout.records.story import Story

# These list versions, settings and counters, whose long numbers would pass for phone numbers.
_WITHOUT_SCRAPED_TEXT = frozenset(
    f"scrapy.{name}" for name in ("addons", "crawler", "middleware", "statscollectors", "utils.log")
)
_SERVER_ADDRESS = re.compile(r"((?<=://)[0-9.]+(?::[0-9]+)?|\b127\.0\.0\.1\b(?::[0-9]+)?)")
# What pydantic and SQLAlchemy quote in an error, and a title as a link spells it.
_QUOTED_INPUT = re.compile(r"(?<=input_value=).*(?=, input_type=)|(?<=\[parameters: ).*(?=\])")
_AUTHOR_IN_URL = re.compile(r"([?&]author=|\.com/user/)[\w%-]+")
_TITLE_SLUG = re.compile(r"(/comments/\w+/)[\w%]+/?")


class ItemIdLogFormatter(LogFormatter):
    """Log an item by its id. Scrapy would print all of it, and a dropped or failed one is not masked yet."""

    _is_debugging = True

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        formatter = cls()
        formatter._is_debugging = str(crawler.settings["LOG_LEVEL"]).upper() in ("DEBUG", "10", "NOTSET", "0")
        return formatter

    def scraped(self, item: Any, response: Any, spider: Any) -> Any:
        # Scrapy builds a log record for every item, even when the level will throw it away.
        return super().scraped(_label(item), response, spider) if self._is_debugging else None

    def dropped(self, item: Any, exception: BaseException, response: Any, spider: Any) -> Any:
        entry = super().dropped(_label(item), exception, response, spider)
        return entry if self._is_debugging or entry["level"] > logging.DEBUG else None

    def item_error(
        self, item: Any, exception: BaseException, response: Any, spider: Any
    ) -> LogFormatterResult:
        return super().item_error(_label(item), exception, response, spider)


def _label(item: object) -> str:
    return f"record {item.id[:200]}" if isinstance(item, Story | Trend) else f"a {type(item).__name__}"


def _masked(line: str) -> str:
    line = _AUTHOR_IN_URL.sub(r"\1...", line)
    pieces = _SERVER_ADDRESS.split(_TITLE_SLUG.sub(r"\1", _QUOTED_INPUT.sub("...", line)))
    pieces[::2] = map(mask, pieces[::2])
    return "".join(pieces)


class LogRedactor(Component):
    def __init__(self, crawler: Crawler) -> None:
        self.config = config_of(crawler)
        _running_redactors().add(self)


@cache
def _running_redactors() -> WeakSet[LogRedactor]:
    """Install a log record factory, because Scrapy replaces its handlers' filters as each crawl starts."""
    build, redactors = logging.getLogRecordFactory(), WeakSet[LogRedactor]()

    def clean(text: str, logger: str) -> str:
        for redactor in list(redactors):
            text = redactor.config.redact(text)
        return without_controls(text if logger in _WITHOUT_SCRAPED_TEXT else _masked(text))

    def build_cleaned(*args: Any, **kwargs: Any) -> logging.LogRecord:
        record = build(*args, **kwargs)
        if not redactors:
            return record
        try:
            record.msg, record.args = clean(record.getMessage(), record.name), None
        except (TypeError, ValueError, KeyError):
            return record  # Its handler reports a message that cannot be formatted.
        if isinstance(record.exc_info, tuple) and record.exc_info[1]:
            record.exc_text = clean(logging.Formatter().formatException(record.exc_info), "")
        return record

    logging.setLogRecordFactory(build_cleaned)
    return redactors
