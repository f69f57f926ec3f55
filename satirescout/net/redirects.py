"""Redirects are judged before they are followed."""

from scrapy import Request, Spider
from scrapy.downloadermiddlewares.redirect import RedirectMiddleware
from scrapy.http import Response

from satirescout.net.etiquette import refusal_in


class RefusalAwareRedirectMiddleware(RedirectMiddleware):
    """Following a redirect to a login page crosses a wall, and following one to a search looks like success."""

    def process_response(
        self, request: Request, response: Response, spider: Spider | None = None
    ) -> Request | Response:
        if 300 <= response.status < 400 and refusal_in(request, response):
            return response
        return super().process_response(request, response)
