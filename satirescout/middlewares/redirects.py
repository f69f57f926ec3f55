"""Check a redirect for a refusal before following it."""

from scrapy import Request, Spider
from scrapy.downloadermiddlewares.redirect import RedirectMiddleware
from scrapy.http import Response

from satirescout.middlewares.policy import refusal_in


class RefusalAwareRedirectMiddleware(RedirectMiddleware):
    """Stop at a redirect to a login page, or to a search page, which would look like success."""

    def process_response(
        self, request: Request, response: Response, spider: Spider | None = None
    ) -> Request | Response:
        refusal = refusal_in(request, response) if 300 <= response.status < 400 else None
        if refusal and refusal.code != "empty":  # A redirect needs no body.
            return response
        return super().process_response(request, response)
