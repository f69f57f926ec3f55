"""Keeps keys out of the log. Scrapy logs URLs from many places, and some APIs take their key in the URL."""

import logging
import weakref
from typing import Any, Self

from scrapy.crawler import Crawler
from scrapy.exceptions import NotConfigured

from satirescout.config import Config
from satirescout.net.state import config_of


class LogRedactor:
    def __init__(self, config: Config) -> None:
        self._config = config
        # A record factory, because Scrapy replaces its handlers, and their filters, as each crawl starts.
        build, redactor = logging.getLogRecordFactory(), weakref.ref(self)

        def build_redacted(*args: Any, **kwargs: Any) -> logging.LogRecord:
            record = build(*args, **kwargs)
            if alive := redactor():
                alive._redact(record)
            return record

        logging.setLogRecordFactory(build_redacted)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        config = config_of(crawler)
        if not config.keys:
            raise NotConfigured
        return cls(config)

    def _redact(self, record: logging.LogRecord) -> None:
        # Spelling out every scraped item would halve a crawl's speed, and no record holds a key.
        if record.name == "scrapy.core.scraper" and record.levelno == logging.DEBUG:
            return
        try:
            record.msg, record.args = self._config.redact(record.getMessage()), None
        except (TypeError, ValueError, KeyError):
            return  # Its handler reports a message that cannot be formatted.
        if isinstance(record.exc_info, tuple) and record.exc_info[1]:
            record.exc_text = self._config.redact(logging.Formatter().formatException(record.exc_info))
