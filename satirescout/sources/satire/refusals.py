"""Detect a satire site's refusals: block pages, login walls, empty responses and error statuses."""

import re
from urllib.parse import urlsplit

from satirescout.sources import block_detection
from satirescout.sources.exchange import Refusal, SourceResponse
from satirescout.sources.wordpress import is_past_the_end

_LOGIN_PATH = re.compile(r"/(?:wp-login\.php|log-?in|sign[-_]?in|ServiceLogin)(?:\.\w+)?/?$", re.IGNORECASE)


def detect_refusal(response: SourceResponse) -> Refusal | None:
    """Check any response: a feed, the API, an article or robots.txt."""
    if refusal := block_detection.detect_block_page(response):
        return refusal
    redirected = 300 <= response.status < 400
    if _LOGIN_PATH.search(_path(response.headers.get("location", "") if redirected else response.url)):
        return Refusal(
            "login_wall", "the site asks for a login, which SatireScout does not give", "Use another source"
        )
    if is_past_the_end(response):
        return None
    if (
        response.status in (200, 202, 204)
        and not response.body.strip()
        and _path(response.url) != "/robots.txt"
    ):
        cause = f"the site answered {response.status} with nothing, which is how some sites block a client"
        return Refusal("soft_block", cause, "Try later, or use another source")
    return block_detection.refuse_status(response, "the site")


def raise_refusal(response: SourceResponse) -> None:
    if refusal := detect_refusal(response):
        raise refusal


def _path(url: str) -> str:
    try:
        return urlsplit(url).path
    except ValueError:
        return ""
