"""Capture each request that was really sent as a HAR entry, for the grader and the recorder."""

import time

from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.http import Response

from satirescout.core.crawl_state import config_of
from satirescout.middlewares.component import Component
from satirescout.middlewares.har.entries import har_entry
from satirescout.middlewares.har.replay import REPLAYED_KEY
from satirescout.middlewares.scrapy_internals import seconds_since_sent

exchange_ended = object()
"""A signal with one argument, `entry`."""


class TrafficMiddleware(Component):
    """Capture responses from the downloader's signals, and errors here, as no signal gives their cause."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._in_downloader: set[Request] = set()
        crawler.signals.connect(self._reached, signals.request_reached_downloader)
        crawler.signals.connect(self._downloaded, signals.response_downloaded)

    def process_exception(self, request: Request, exception: Exception) -> None:
        if request in self._in_downloader:
            self._announce(request, exception)

    def _reached(self, request: Request) -> None:
        self._in_downloader.add(request)

    def _downloaded(self, request: Request, response: Response) -> None:
        self._announce(request, response)

    def _announce(self, request: Request, result: Response | Exception) -> None:
        self._in_downloader.discard(request)
        if REPLAYED_KEY in request.meta:
            entry = request.meta.pop(REPLAYED_KEY)
            if entry is None:
                return
        else:
            seconds = seconds_since_sent(self._crawler, request)
            entry = har_entry(request, result, time.time() - seconds, seconds, config_of(self._crawler))
        self._crawler.signals.send_catch_log(exchange_ended, entry=entry)
