"""Give a plain Scrapy spider's requests a policy, and report each one that is refused or fails."""

import logging
from urllib.parse import urlsplit

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.exceptions import IgnoreRequest
from scrapy.http import Response

from satirescout.middlewares.budget import FREE_KEY
from satirescout.middlewares.component import Component
from satirescout.middlewares.download_errors import refusal_for
from satirescout.middlewares.policy import META_KEY, RequestPolicy, policy_of, refusal_in, service_of
from satirescout.sources.exchange import Refusal
from satirescout.sources.satire.refusals import detect_refusal

logger = logging.getLogger(__name__)

request_ended = object()
"""A signal with one argument, `refusal`, which is None for a good response."""


class PlainRequestMiddleware(Component):
    """First to see a request and last to see its response, so retries and redirects are already over."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._start: str | None = None
        self._blocked: set[str] = set()

    def process_request(self, request: Request) -> None:
        if policy_of(request) is None:
            self._start = self._start or request.url
            start = request.url if request.meta.get("is_start_request") else self._start
            host = urlsplit(request.url).netloc
            request.meta[META_KEY] = RequestPolicy(host, detect_refusal, start=start, plain=True)
        if self._is_plain(request) and service_of(request) in self._blocked:
            raise IgnoreRequest(f"{service_of(request)} has blocked this crawl")

    def process_response(self, request: Request, response: Response) -> Response:
        if not self._is_plain(request):
            return response
        refusal = refusal_in(request, response)
        if refusal and refusal.site_wide:
            self._blocked.add(service_of(request))
        if refusal and (refusal.site_wide or response.status < 400):
            # A callback would take a block page or a login form for a page with no stories.
            self._report(request, refusal)
            raise IgnoreRequest(str(refusal))
        self._report(request, None if self._spider_handles(request, response.status) else refusal)
        return response

    def process_exception(self, request: Request, exception: Exception) -> None:
        if not self._is_plain(request):
            return
        refusal = refusal_for(exception, request.url)
        if isinstance(exception, IgnoreRequest) and refusal.code == "network_error":
            return  # Filtered on purpose, as an off-site link is.
        self._report(request, refusal)
        if isinstance(exception, Refusal):
            raise IgnoreRequest(str(refusal))

    def _is_plain(self, request: Request) -> bool:
        policy = policy_of(request)
        return bool(policy and policy.plain and not request.meta.get(FREE_KEY))

    def _spider_handles(self, request: Request, status: int) -> bool:
        meta, settings = request.meta, self._crawler.settings
        listed = meta.get("handle_httpstatus_list") or getattr(
            self._crawler.spider, "handle_httpstatus_list", ()
        )
        return status in (*listed, *map(int, settings.getlist("HTTPERROR_ALLOWED_CODES")))

    def _report(self, request: Request, refusal: Refusal | None) -> None:
        if refusal:
            logger.warning("Could not read %s: %s", request.url, refusal)
        self._crawler.signals.send_catch_log(request_ended, refusal=refusal)
