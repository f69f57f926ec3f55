"""Shut crawls down gracefully on Ctrl-C and SIGTERM.

Scrapy's own handler ends the reactor without closing a crawl that is still starting, which would pass for success.
"""

import asyncio
import signal
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import cast

from scrapy.crawler import Crawler
from twisted.internet.base import ReactorBase
from twisted.internet.error import ReactorNotRunning

from satirescout.core.errors import SatireScoutError

_STOPS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGBREAK") if hasattr(signal, name)]
# Seconds. `timeout` and the like signal both the process and its group.
_SAME_SIGNAL = 0.5


@contextmanager
def stoppable(crawls: Mapping[Crawler, "asyncio.Task[None]"]) -> Iterator[None]:
    """Handle stop signals: the first lets each crawl finish its output, and a second ends the reactor."""
    loop = asyncio.get_event_loop()
    stopping: list[asyncio.Task[None]] = []
    moments: list[float] = []

    def stop(moment: float) -> None:
        from twisted.internet import reactor

        moments.append(moment)
        if not stopping:
            stopping.extend(loop.create_task(_stop_once_running(*crawl)) for crawl in crawls.items())
        elif moment - moments[0] > _SAME_SIGNAL:
            with suppress(ReactorNotRunning):
                cast("ReactorBase", reactor).stop()

    stops = _STOPS if threading.current_thread() is threading.main_thread() else []
    earlier = {
        each: signal.signal(each, lambda *_: loop.call_soon_threadsafe(stop, loop.time())) for each in stops
    }
    try:
        yield
    finally:
        for each, handler in earlier.items():
            signal.signal(each, handler)


def check_ended(crawls: Mapping[Crawler, "asyncio.Task[None]"]) -> None:
    for task in crawls.values():
        if not task.done() or task.cancelled():
            raise SatireScoutError(
                "stopped by force, so the output is unfinished; run the same command again"
            )
        if error := task.exception():
            raise error


async def _stop_once_running(crawler: Crawler, crawl: "asyncio.Task[None]") -> None:
    while not crawl.done() and not _is_running(crawler):
        await asyncio.sleep(0.01)
    await crawler.stop_async()


def _is_running(crawler: Crawler) -> bool:
    try:
        return crawler.engine.running
    except RuntimeError:
        return False
