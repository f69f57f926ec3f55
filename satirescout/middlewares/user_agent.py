"""Rotate desktop browser User-Agents for pages and feeds. Documented APIs keep the honest one."""

import random
from functools import cache, cached_property
from typing import Any

from scrapy import Request
from scrapy.settings import BaseSettings

from satirescout.middlewares.component import Component
from satirescout.middlewares.policy import policy_of

_POOL_SIZE = 24


@cache
def _desktop_agents() -> list[str]:
    from fake_useragent import UserAgent

    # Read once from the library's table: each of its own draws costs 4 ms.
    browsers = sorted(UserAgent().data_browsers, key=lambda browser: -browser["percent"])
    agents = (
        browser["useragent"]
        for browser in browsers
        if browser["type"] == "desktop"
        and browser["browser"] in ("Chrome", "Firefox", "Safari", "Edge")
        and "Mobile" not in browser["useragent"]
    )
    return list(dict.fromkeys(agents))[:_POOL_SIZE]


class DesktopAgentProvider:
    """A provider for scrapy-fake-useragent that never gives the same agent twice in a row."""

    def __init__(self, settings: BaseSettings) -> None:
        self._agents = _desktop_agents()
        self._last = ""

    def get_random_ua(self) -> str:
        self._last = random.choice([agent for agent in self._agents if agent != self._last])
        return self._last


class BrowserAgentMiddleware(Component):
    """Apply scrapy-fake-useragent's rotation, to browser routes only and to their retries as well."""

    @cached_property
    def _rotation(self) -> Any:
        # Built on first use: it loads Faker and the agent table, which API and file crawls never need.
        from scrapy_fake_useragent.middleware import RandomUserAgentMiddleware

        return RandomUserAgentMiddleware.from_crawler(self._crawler)

    def process_request(self, request: Request) -> None:
        policy = policy_of(request)
        if policy and not (policy.documented or policy.plain or policy.honest_agent):
            # It only fills a gap, so a retry would keep the agent that it was copied with.
            request.headers.pop("User-Agent", None)
            self._rotation.process_request(request, self._crawler.spider)
