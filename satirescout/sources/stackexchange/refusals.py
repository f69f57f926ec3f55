"""Detect the Stack Exchange API's errors, which arrive as HTTP 400, and the waits that it asks for."""

import re

from satirescout.core.json_values import as_integer, as_number, as_string, dig
from satirescout.sources import block_detection
from satirescout.sources.exchange import Refusal, SourceResponse, server_error

PAGE_CAP = "page_cap"
QUOTA_SPENT = "quota_spent"

_SERVICE = "Stack Exchange"
_AVAILABLE_IN = re.compile(r"available in (\d{1,9}) seconds")
# A longer ban is the day's quota, which no retry outlasts.
_LONGEST_THROTTLE = 120
_LONGEST_MESSAGE = 150


def detect_refusal(response: SourceResponse) -> Refusal | None:
    return (
        block_detection.detect_block_page(response)
        or (error_in(response.json) if b'"error_' in response.body else None)
        or block_detection.refuse_blank(response, _SERVICE)
        or block_detection.refuse_status(response, _SERVICE)
    )


def error_in(document: object) -> Refusal | None:
    """Name the error in a reply. Its `error_id` is not an HTTP status."""
    if (number := as_integer(dig(document, "error_id"))) is None:
        return None
    message = " ".join(as_string(dig(document, "error_message")).split())[:_LONGEST_MESSAGE]
    said = f"{as_string(dig(document, 'error_name'))[:40]}: {message}"
    if number == 502 and _seconds_banned(document) > _LONGEST_THROTTLE:
        return quota_spent(_seconds_banned(document))
    if number == 502:
        cause = f"{_SERVICE} is throttling this address ({said})"
        return Refusal("rate_limited", cause, "Wait a few minutes and try again", retryable=True)
    if number == 403 and re.search(r"\bpage", message, re.IGNORECASE):
        cause = f"{_SERVICE} gives no later page without a key"
        return Refusal(PAGE_CAP, cause, "Narrow the crawl with since, until or tagged")
    if number == 403:
        return Refusal("access_denied", f"{_SERVICE} denied access ({said})", "Ask for less, or try later")
    if number in (500, 503):
        return server_error(f"{_SERVICE} is failing ({said})")
    if number == 400 and re.search(r"\bsite\b", message, re.IGNORECASE):
        advice = "Check the name: it is the first word of the site's address"
        return Refusal("not_found", f"{_SERVICE} has no such site", advice)
    return Refusal("rejected", f"{_SERVICE} rejected the request ({said})", "Check the arguments")


def quota_spent(seconds: float) -> Refusal:
    cause = f"{_SERVICE}'s daily quota for this address is spent"
    return Refusal(QUOTA_SPENT, cause, f"Try again in {max(1, round(seconds / 3600))} h", site_wide=True)


def wait_asked_for(response: SourceResponse) -> float:
    """Read the seconds to wait before the next request: `backoff`, or a short ban."""
    document = response.json
    banned = _seconds_banned(document)
    return max(as_number(dig(document, "backoff")) or 0, banned if banned <= _LONGEST_THROTTLE else 0)


def seconds_without_quota(response: SourceResponse, left_today: float) -> float:
    """Read for how long a reply shows the quota to be spent, or 0. It is taken to renew at midnight UTC."""
    document = response.json
    if (banned := _seconds_banned(document)) > _LONGEST_THROTTLE:
        return banned
    remaining = as_integer(dig(document, "quota_remaining"))
    return left_today if remaining is not None and remaining <= 0 else 0


def _seconds_banned(document: object) -> int:
    ban = _AVAILABLE_IN.search(as_string(dig(document, "error_message")))
    return int(ban[1]) if ban else 0
