"""Enforce robots.txt and its Crawl-delay, and report each blocked URL."""

import asyncio
from collections import defaultdict

from protego import Protego
from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.exceptions import NotConfigured
from scrapy.utils.httpobj import urlparse_cached

from satirescout.core.crawl_state import shared
from satirescout.middlewares.budget import FREE_KEY
from satirescout.middlewares.component import Component
from satirescout.middlewares.download_errors import refusal_for
from satirescout.middlewares.policy import META_KEY, policy_of, refusal_in, service_of
from satirescout.middlewares.throttle import Throttle
from satirescout.sources.exchange import Refusal

ROBOTS_BAN = "robots_txt"
_WITHHELD = {401, 403, 408, 429}


class RobotsMiddleware(Component):
    """Replace Scrapy's robots middleware, which ignores Crawl-delay and reads an error page as permission."""

    def __init__(self, crawler: Crawler) -> None:
        if not crawler.settings.getbool("ROBOTSTXT_OBEY"):
            raise NotConfigured
        super().__init__(crawler)
        self._agent: str = crawler.settings["ROBOTSTXT_USER_AGENT"] or crawler.settings["USER_AGENT"]
        self._throttle = shared(crawler, Throttle)
        self._rules: dict[str, Protego | Refusal] = {}
        self._fetching: dict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def process_request(self, request: Request) -> None:
        url = urlparse_cached(request)
        if request.meta.get("dont_obey_robotstxt") or url.scheme not in ("http", "https"):
            return
        origin = f"{url.scheme}://{url.netloc}"
        async with self._fetching[origin]:
            if origin not in self._rules:
                self._rules[origin] = await self._fetch_rules(f"{origin}/robots.txt", request)
        rules = self._rules[origin]
        if isinstance(rules, Refusal):
            raise rules
        if not rules.can_fetch(request.url, self._agent):
            self._crawler.stats.inc_value("robotstxt/forbidden")
            raise Refusal(ROBOTS_BAN, f"robots.txt of {url.netloc} forbids it", "Use another route")

    async def _fetch_rules(self, url: str, wanted: Request) -> Protego | Refusal:
        meta = {"dont_obey_robotstxt": True, FREE_KEY: True, META_KEY: policy_of(wanted)}
        request = Request(url, meta=meta, headers={"Accept": "text/plain, */*"})
        self._crawler.stats.inc_value("robotstxt/request_count")
        try:
            response = await self._crawler.engine.download_async(request)
        except Exception as error:
            return refusal_for(error, url)
        self._crawler.stats.inc_value(f"robotstxt/response_status_count/{response.status}")
        refusal = refusal_in(request, response)
        if 400 <= response.status < 500 and response.status not in _WITHHELD:
            return Protego.parse("")
        if refusal and (refusal.site_wide or response.status != 200) and not refusal.retryable:
            return Refusal(refusal.code, refusal.cause, refusal.advice, site_wide=True)
        if response.status >= 300:
            cause = f"{url} answered {response.status}, so nothing there is known to be allowed"
            return Refusal("robots_unreadable", cause, "Try again later", site_wide=True)
        rules = Protego.parse(response.body.decode("utf-8-sig", "replace"))
        if delay := rules.crawl_delay(self._agent):
            self._throttle.set_crawl_delay(service_of(wanted), delay)
        return rules
