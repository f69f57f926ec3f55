"""State that several components of one crawl share. It lives on the crawler, so crawls never mix."""

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar, cast

from satirescout.config import Config

if TYPE_CHECKING:
    from scrapy.crawler import Crawler

    from satirescout.library.library import Library

T = TypeVar("T")


def shared(crawler: "Crawler", build: Callable[["Crawler"], T]) -> T:
    """What `build` made for this crawler, built on first use."""
    state = vars(crawler).setdefault("satirescout_state", {})
    if build not in state:
        state[build] = build(crawler)
    return cast(T, state[build])


def _load_config(crawler: "Crawler") -> Config:
    return Config.load(crawler.settings)


def config_of(crawler: "Crawler") -> Config:
    return shared(crawler, _load_config)


def _open_library(crawler: "Crawler") -> "Library | None":
    location = config_of(crawler).library_location
    if location is None:
        return None
    from satirescout.library.library import Library

    return Library(location)


def library_of(crawler: "Crawler") -> "Library | None":
    """SQLAlchemy is imported only when there is one."""
    return shared(crawler, _open_library)
