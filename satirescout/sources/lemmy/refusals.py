"""Detect a Lemmy or PieFed server's refusals, which are mostly HTTP 400 with a named error."""

import re
from urllib.parse import urlsplit

from satirescout.core.json_values import as_string, dig
from satirescout.sources import block_detection
from satirescout.sources.exchange import Refusal, SourceResponse

POST_GONE = "post_gone"

_SERVICE = "the server"
_PRIVATE = re.compile("private|not_logged_in|incorrect_login")
_NO_COMMUNITY = re.compile(r"couldnt_find_community|^not_found$|community.{0,20}not.found")


def detect_refusal(response: SourceResponse) -> Refusal | None:
    if refusal := block_detection.detect_block_page(response):
        return refusal
    if 300 <= response.status < 400 and re.search(r"/login/?(?:\?|$)", response.headers.get("location", "")):
        return _login_wall()
    if response.status >= 400 or b'"error"' in response.body[:100]:
        if refusal := error_in(response.json):
            return refusal
        if response.status == 400 and urlsplit(response.url).path.startswith("/feeds/"):
            return _login_wall() if _PRIVATE.search(response.text[:200]) else _no_community()
    return block_detection.refuse_blank(response, _SERVICE) or block_detection.refuse_status(
        response, _SERVICE
    )


def error_in(document: object) -> Refusal | None:
    """Name the error in a reply. One that is not known here is left to the status."""
    error = as_string(dig(document, "error") or dig(document, "message")).lower()
    if "rate_limit" in error or "too_many_requests" in error:
        cause = f"{_SERVICE} has had too many requests (rate_limit_error)"
        return Refusal("rate_limited", cause, "Wait a few minutes and try again", retryable=True)
    if _PRIVATE.search(error):
        return _login_wall()
    if _NO_COMMUNITY.search(error):
        return _no_community()
    if error == "couldnt_find_post":
        return Refusal(POST_GONE, f"{_SERVICE} no longer has the post", "It was deleted or removed")
    if error.startswith("couldnt_get_"):
        return Refusal("rejected", f"{_SERVICE} gave no list ({error[:40]})", "Try another sort, or later")
    return None


def _login_wall() -> Refusal:
    cause = "the community or its server is private, and SatireScout does not log in"
    return Refusal("login_wall", cause, "Use another community", final=True)


def _no_community() -> Refusal:
    return Refusal("not_found", f"{_SERVICE} has no such community", "Check its name", final=True)
