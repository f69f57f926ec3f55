"""Detect a satire site's refusals: block pages, login walls, empty responses and error statuses."""

import re
from urllib.parse import urlsplit

from satirescout.sources import block_detection
from satirescout.sources.exchange import Refusal, SourceResponse
from satirescout.sources.wordpress import is_past_the_end

_LOGIN_PATH = re.compile(r"/(?:wp-login\.php|log-?in|sign[-_]?in|ServiceLogin)(?:\.\w+)?/?$", re.IGNORECASE)


def detect_refusal(answer: SourceResponse) -> Refusal | None:
    """Check any response: a feed, the API, an article or robots.txt."""
    if refusal := block_detection.detect_block_page(answer):
        return refusal
    redirected = 300 <= answer.status < 400
    if _LOGIN_PATH.search(_path(answer.headers.get("location", "") if redirected else answer.url)):
        return Refusal(
            "login_wall", "the site asks for a login, which SatireScout does not give", "Use another source"
        )
    if is_past_the_end(answer):
        return None
    if answer.status in (200, 202, 204) and not answer.body.strip() and _path(answer.url) != "/robots.txt":
        cause = f"the site answered {answer.status} with nothing, which is how some sites block a client"
        return Refusal("soft_block", cause, "Try later, or use another source")
    return block_detection.refuse_status(answer, "the site")


def require_answer(answer: SourceResponse) -> None:
    if refusal := detect_refusal(answer):
        raise refusal


def _path(url: str) -> str:
    try:
        return urlsplit(url).path
    except ValueError:
        return ""
