"""Keep the state that several components of one crawl share, so that crawls never mix."""

from collections.abc import Callable, Mapping
from typing import Any, Protocol, TypeVar, cast
from weakref import WeakKeyDictionary

from satirescout.core.config import Config


class HasSettings(Protocol):
    """A Scrapy crawler, as far as the layers below Scrapy know one."""

    @property
    def settings(self) -> Mapping[Any, Any]: ...


T = TypeVar("T")
CrawlerT = TypeVar("CrawlerT", bound=HasSettings)

_STATE: WeakKeyDictionary[HasSettings, dict[object, object]] = WeakKeyDictionary()


def shared(crawler: CrawlerT, build: Callable[[CrawlerT], T]) -> T:
    """Return what `build` made for this crawler, building it on first use."""
    state = _STATE.setdefault(crawler, {})
    if build not in state:
        state[build] = build(crawler)
    return cast(T, state[build])


def release(crawler: HasSettings) -> None:
    """Drop the crawler's state. It refers back to the crawler, so the weak key alone would never let go."""
    _STATE.pop(crawler, None)


def _load_config(crawler: HasSettings) -> Config:
    return Config.load(crawler.settings)


def config_of(crawler: HasSettings) -> Config:
    return shared(crawler, _load_config)
