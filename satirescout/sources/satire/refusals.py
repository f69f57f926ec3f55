"""How a satire site says no, and the two errors with which WordPress only says that the pages have ended."""

import re
from urllib.parse import urlsplit

from satirescout.sources import block_detection
from satirescout.sources.exchange import Refusal, SourceResponse

_LOGIN_PATH = re.compile(r"/(?:wp-login\.php|log-?in|sign[-_]?in|ServiceLogin)(?:\.\w+)?/?$", re.IGNORECASE)
_LATER_PAGE = re.compile(r"[?&]paged=(?:[2-9]|[1-9]\d+)(?:&|$)")
_FEED_ENTRY = re.compile(rb"<(?:item|entry)[\s>]")
_PAST_THE_END = re.compile(rb'\s*\{\s*"code"\s*:\s*"rest_post_invalid_page_number"')


def detect_refusal(answer: SourceResponse) -> Refusal | None:
    """For any answer: a feed, the API, an article or robots.txt."""
    if wall := block_detection.detect_block_page(answer):
        return wall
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


def is_past_the_end(answer: SourceResponse) -> bool:
    if answer.status == 404:
        empty_feed = block_detection.is_feed(answer.body) and not _FEED_ENTRY.search(answer.body)
        return empty_feed and bool(_LATER_PAGE.search(answer.url))
    return answer.status == 400 and bool(_PAST_THE_END.match(answer.body))


def require_answer(answer: SourceResponse) -> None:
    if refusal := detect_refusal(answer):
        raise refusal


def _path(url: str) -> str:
    try:
        return urlsplit(url).path
    except ValueError:
        return ""
