"""Show a progress line that says what a crawl is waiting for, and for how long."""

from collections.abc import Sequence
from time import monotonic

from rich.console import Console
from rich.live import Live
from scrapy.crawler import Crawler

from satirescout.cli.display.terminal import duration, plain
from satirescout.core.crawl_state import shared
from satirescout.middlewares.throttle import Throttle
from satirescout.spiders.base import ScoutSpider

_QUIET_START = 2.0
_QUIET_OPENING = 15.0
_LOG_INTERVAL = 5.0
_LONGEST_SILENCE = 30.0


def _describe(crawler: Crawler) -> tuple[str, str] | None:
    """What a running crawl has done, and what it has left."""
    spider = crawler.spider
    if not crawler.crawling or not isinstance(spider, ScoutSpider):
        return None
    reading = next((source for source in spider.sources if source.status is None), None)
    if reading is None:
        return None
    kept = sum(source.kept for source in spider.sources)
    if reading.path:
        return f"{reading.name}: {kept:,} kept", "reading"
    asked = sum(source.asked for source in spider.sources)
    requests = crawler.stats.get_value("downloader/request_count", 0)
    route = f" by {reading.route}" if reading.route else ""
    doing = spider.name if spider.reads_concurrently else reading.name + route
    done = f"{doing}: {kept}{f' of {asked}' if asked else ''} kept, request {requests}"
    held = shared(crawler, Throttle).seconds_held()
    left = max(1, spider.requests_left()) * crawler.settings.getfloat("DOWNLOAD_DELAY") + held
    waiting = f"waiting {duration(held)}, " if held >= 1 else ""
    return done, f"{waiting}up to about {duration(left)} left"


def _has_begun(crawler: Crawler) -> bool:
    """A file that turns out to be useless gets one line, however slow the machine."""
    return any(source.read or not source.path for source in getattr(crawler.spider, "sources", ()))


class Progress:
    """Rewrites its line on a terminal. In a log it adds one when there is news."""

    def __init__(self, console: Console) -> None:
        self._console = console
        self._live: Live | None = None
        self._started = self._shown_at = monotonic()
        self._shown = ""

    def __call__(self, crawlers: Sequence[Crawler]) -> None:
        states = list(filter(None, map(_describe, crawlers)))
        if not states:
            self.close()
            return
        now = monotonic()
        if now - self._started < (_QUIET_START if any(map(_has_begun, crawlers)) else _QUIET_OPENING):
            return
        line = plain(" | ".join(f"{done}; {left}" for done, left in states), "dim")
        news = " ".join(done for done, _ in states)
        if self._console.is_terminal:
            if self._live is None:
                self._live = Live(
                    console=self._console, transient=True, auto_refresh=False, redirect_stdout=False
                )
                self._live.start()
            self._live.update(line, refresh=True)
        elif not self._shown or now - self._shown_at >= (
            _LONGEST_SILENCE if news == self._shown else _LOG_INTERVAL
        ):
            self._console.print(line)
            self._shown, self._shown_at = news, now

    def close(self) -> None:
        if self._live is not None:
            self._live.stop()
            self._live = None
