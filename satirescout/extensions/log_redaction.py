"""Keeps keys and control codes out of the log. Scrapy logs URLs from many places, and some hold a key."""

import logging
from functools import cache
from typing import Any, Self
from weakref import WeakSet

from scrapy.crawler import Crawler

from satirescout.core.config import Config
from satirescout.core.crawl_state import config_of
from satirescout.core.files.sanitize import without_controls


class LogRedactor:
    def __init__(self, config: Config) -> None:
        self.config = config
        _running_redactors().add(self)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(config_of(crawler))


@cache
def _running_redactors() -> WeakSet[LogRedactor]:
    """A record factory, because Scrapy replaces its handlers, and their filters, as each crawl starts."""
    build, redactors = logging.getLogRecordFactory(), WeakSet[LogRedactor]()

    def clean(text: str) -> str:
        for redactor in list(redactors):
            text = redactor.config.redact(text)
        return without_controls(text)

    def build_cleaned(*args: Any, **kwargs: Any) -> logging.LogRecord:
        record = build(*args, **kwargs)
        # Spelling out every scraped item would halve a crawl's speed; it is shown escaped, and holds no key.
        if not redactors or (record.name == "scrapy.core.scraper" and record.levelno == logging.DEBUG):
            return record
        try:
            record.msg, record.args = clean(record.getMessage()), None
        except (TypeError, ValueError, KeyError):
            return record  # Its handler reports a message that cannot be formatted.
        if isinstance(record.exc_info, tuple) and record.exc_info[1]:
            record.exc_text = clean(logging.Formatter().formatException(record.exc_info))
        return record

    logging.setLogRecordFactory(build_cleaned)
    return redactors
