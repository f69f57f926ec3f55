"""State that several components of one crawl share. It lives on the crawler, so crawls never mix."""

from collections.abc import Callable
from typing import TypeVar, cast

from scrapy.crawler import Crawler

from satirescout.config import Config

T = TypeVar("T")


def shared(crawler: Crawler, build: Callable[[Crawler], T]) -> T:
    """What `build` made for this crawler, built on first use."""
    state = vars(crawler).setdefault("satirescout_state", {})
    if build not in state:
        state[build] = build(crawler)
    return cast(T, state[build])


def _load_config(crawler: Crawler) -> Config:
    return Config.load(crawler.settings)


def config_of(crawler: Crawler) -> Config:
    return shared(crawler, _load_config)
