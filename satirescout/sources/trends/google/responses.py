"""Unwrap Google Trends' JSON, and detect its refusals."""

from urllib.parse import urlsplit

from satirescout.sources import block_detection
from satirescout.sources.exchange import Refusal, SourceResponse
from satirescout.sources.trends.responses import no_rows

SITE = "https://trends.google.com"
_SERVICE = "Google Trends"
_PAGES_WITHOUT_DATA = ("/", "/robots.txt")


def unguarded(body: bytes) -> str:
    """Strip the `)]}'` prefix, which Google sends so that no page can run the response as a script."""
    return body.decode("utf-8-sig", "replace").lstrip().removeprefix(")]}'").removeprefix(",")


def detect_refusal(response: SourceResponse) -> Refusal | None:
    url = urlsplit(response.url)
    if refusal := block_detection.detect_block_page(response):
        return refusal
    if url.path.startswith("/sorry") or (
        block_detection.is_html(response.body) and b"captcha-form" in response.body
    ):
        return block_detection.challenge(_SERVICE)
    if url.hostname in ("consent.google.com", "accounts.google.com"):
        cause = f"{_SERVICE} asks for consent or a sign-in, which SatireScout does not give"
        return Refusal("login_required", cause, "Use another platform", site_wide=True)
    if response.status == 429:
        cause = f"{_SERVICE} has had too many requests (429)"
        advice = "Wait 30 minutes or more and try again"
        return Refusal("rate_limited", cause, advice, retryable=True, site_wide=True)
    if response.status == 200 and not response.body.strip() and url.path not in _PAGES_WITHOUT_DATA:
        return no_rows(f"The answer of {_SERVICE}")
    return block_detection.refuse_status(response, _SERVICE)
