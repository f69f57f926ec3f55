"""Detect and name the refusals of Reddit and the archive. The body counts for more than the status."""

import re
from dataclasses import replace
from typing import Any

from satirescout.core.files import parse_json
from satirescout.sources import block_detection
from satirescout.sources.exchange import Refusal, SourceResponse
from satirescout.sources.reddit.endpoints import ARCHIVE_HOST, TOKEN_PATH

ARCHIVE_TIMEOUT = "archive_timeout"
_OTHER_ROUTES = "Use route=archive, or set REDDIT_CLIENT_ID and REDDIT_CLIENT_SECRET"
_CHECK_KEYS = "Check REDDIT_CLIENT_ID and REDDIT_CLIENT_SECRET, or use route=archive"
_CLOSED_COMMUNITIES = {
    "private": "the community is private",
    "banned": "the community is banned",
    "quarantined": "the community is quarantined",
    "gated": "the community is behind a content warning that needs an account",
    "gold_only": "the community is for paying members only",
}
_ARCHIVE_TROUBLE = re.compile(r"maintenance|slow down|overloaded|unavailable|try again", re.IGNORECASE)
_LONGEST_ERROR_BYTES = 1 << 15
_URL_PARTS = re.compile(r"(?:(?:https?:)?//([^/?#]*))?([^?#]*)")
# Markup that no story can fake, since a story's angle brackets arrive escaped.
_CONTENT_MARKUP = re.compile(
    rb"<(?:div|body)\s[^<>]{0,600}?(?:data-fullname=|siteTable|(?:listing|comments|search)-page|search-result)"
    rb"|<shreddit-post\s"
)
_LOGIN_TITLE = re.compile(r"\b(?:log ?in|sign ?(?:in|up))\b|^welcome to reddit")
_STATUS_TITLE = re.compile(r"[45]\d\d\b")
_NAMED_STATUSES = {"too many requests": 429, "page not found": 404, "service unavailable": 503, "ow!": 503}


def detect_refusal(response: SourceResponse) -> Refusal | None:
    """Detect a refusal. None for a response that is worth reading, or a redirect that is worth following."""
    if 300 <= response.status < 400 and "location" in response.headers:
        return _by_destination(response.headers["location"])
    path = _host_and_path(response.url)[1]
    if path == "/robots.txt" and response.status == 200:
        return _by_block_page(response)
    if (
        refusal := _by_block_page(response)
        or _by_page(response)
        or _by_json(response)
        or _by_archive_notice(response)
        or _by_destination(response.url)
    ):
        return refusal
    if response.status < 300 and (not response.body or response.body.isspace()):
        cause = f"{_service(response)} sent an empty answer, which is a silent block"
        return Refusal("soft_block", cause, "Try later, or use another route", site_wide=True)
    return _by_status(response, response.status)


def _by_destination(url: str) -> Refusal | None:
    path = re.sub(r"\.(?:json|rss)$", "", _host_and_path(url)[1].lower().rstrip("/")).rstrip("/")
    if path in ("/subreddits/search", "/reddits/search"):
        return unknown_subreddit()
    if path in ("/login", "/account/login", "/register"):
        return _login_wall()
    if path == "/over18":
        return _age_gate()
    if path in ("/quarantine", "/gated"):
        return _closed("quarantined" if path == "/quarantine" else "gated")
    return None


def _is_bare_page(body: bytes) -> bool:
    return block_detection.is_html(body) and not _CONTENT_MARKUP.search(body)


def _by_block_page(response: SourceResponse) -> Refusal | None:
    if not _is_bare_page(response.body):
        return block_detection.detect_block_page(replace(response, body=b""))
    page = block_detection.parse_notice(response)
    text, title = block_detection.visible_text(page).lower(), block_detection.page_title(page).lower()
    if "blocked due to a network policy" in text or "blocked by network security" in text:
        return Refusal("blocked", "Reddit blocks this client or network", _OTHER_ROUTES, site_wide=True)
    if page.css("[name=js_challenge]") or "prove your humanity" in title or "wait for verification" in title:
        return Refusal("challenge", block_detection.challenge("Reddit").cause, _OTHER_ROUTES, site_wide=True)
    # Old Reddit's interstitials and error pages carry a login form as well.
    only_a_form = (
        response.status < 400 and page.css("[type=password]") and not page.css(".interstitial, #classy-error")
    )
    if _LOGIN_TITLE.search(title) or only_a_form:
        return _login_wall()
    return block_detection.detect_block_page(response)


def _by_page(response: SourceResponse) -> Refusal | None:
    """Detect interstitials and error pages. A saved one has lost its status and headers, so its words must do."""
    if not block_detection.is_html(response.body) or (
        response.status < 400 and not _is_bare_page(response.body)
    ):
        return None
    page = block_detection.parse_notice(response)
    title = block_detection.page_title(page).lower()
    heading = " ".join(page.css(".interstitial h3::text, .interstitial h3 *::text").getall()).lower()
    for reason in _CLOSED_COMMUNITIES:
        if title.endswith(f": {reason}") or re.search(rf"\b{reason}\b", heading):
            return _closed(reason)
    if page.css("button[name=over18], input[name=over18]") or "over 18?" in title:
        return _age_gate()
    if response.status >= 400:
        return None
    if title.startswith(("301 ", "302 ")):
        return _by_destination(page.css("a::attr(href)").get(""))
    if status := _STATUS_TITLE.match(title):
        return _by_status(response, int(status[0]))
    return next((_by_status(response, code) for name, code in _NAMED_STATUSES.items() if name in title), None)


def _by_json(response: SourceResponse) -> Refusal | None:
    body = response.body
    if len(body) > _LONGEST_ERROR_BYTES or not (b'"error"' in body or b'"reason"' in body):
        return None
    try:
        return detect_json_refusal(parse_json(body), response)
    except ValueError:
        return None


def detect_json_refusal(document: Any, response: SourceResponse) -> Refusal | None:
    """Detect a refusal in a response that is already decoded."""
    if not isinstance(document, dict) or document.get("data") or "title" in document:
        return None
    reason, error = document.get("reason"), document.get("error")
    status = error if isinstance(error, int) and 400 <= error < 600 else response.status
    if isinstance(reason, str) and reason:
        if reason.lower() in _CLOSED_COMMUNITIES:
            return _closed(reason.lower())
        if status in (403, 404):
            cause = f"Reddit has closed the community ({_quoted(reason)})"
            return Refusal("closed", cause, "Choose another subreddit", final=True)
    if not error or not isinstance(error, str) or status == 429 or status >= 500:
        return _by_status(response, status)
    if "data" in document or _service(response) != "Reddit":
        return _archive_error(error, response)
    if status < 400 or _host_and_path(response.url)[1] == TOKEN_PATH:
        return Refusal(
            "bad_token", f"Reddit granted no token ({_quoted(error)})", _CHECK_KEYS, site_wide=True
        )
    return None


def _archive_error(error: str, response: SourceResponse) -> Refusal | None:
    if "timeout" in error.lower() or "timed out" in error.lower():
        advice = "Try later, with a shorter period or without a query"
        return Refusal(ARCHIVE_TIMEOUT, "the archive timed out", advice, retryable=True)
    if "too many" in error.lower() or "rate limit" in error.lower():
        return block_detection.refuse_status(replace(response, status=429), "the archive")
    if _ARCHIVE_TROUBLE.search(error):
        return _archive_unavailable(error)
    if response.status in (403, 408):
        return None
    advice = (
        "Check the arguments" if response.status == 400 else "Try again later, and then check the arguments"
    )
    return Refusal("archive_error", f"the archive answered {_quoted(error)}", advice)


def _archive_unavailable(words: str) -> Refusal:
    cause = f"the archive is busy or down ({_quoted(words)})"
    return Refusal(
        "archive_unavailable", cause, "The trouble is the service's own: try again later", retryable=True
    )


def _by_archive_notice(response: SourceResponse) -> Refusal | None:
    """The same words can come as plain text or a page, from a proxy in front of the archive."""
    body = response.body
    if (
        _service(response) == "Reddit"
        or len(body) > _LONGEST_ERROR_BYTES
        or body.lstrip().startswith((b"{", b"["))
    ):
        return None
    words = _ARCHIVE_TROUBLE.search(body.decode(errors="replace"))
    return (
        _archive_unavailable(words[0]) if words and response.status < 500 and response.status != 429 else None
    )


def _by_status(response: SourceResponse, status: int) -> Refusal | None:
    service, path = _service(response), _host_and_path(response.url)[1]
    if status == 401 and service == "Reddit":
        what = "keys" if path == TOKEN_PATH else "access token"
        return Refusal("bad_token", f"Reddit did not accept the {what} (401)", _CHECK_KEYS, site_wide=True)
    if status == 404 and path.endswith(".rss"):
        return Refusal("not_found", "Reddit has no such feed (404), and may have ended feeds", _OTHER_ROUTES)
    if status == 404 and service == "Reddit":
        return Refusal("not_found", "Reddit has no such post or page (404)", "Check the id or the name")
    return block_detection.refuse_status(replace(response, status=status), service)


def unknown_subreddit() -> Refusal:
    return Refusal(
        "unknown_subreddit", "Reddit has no subreddit of that name", "Check its spelling", final=True
    )


def _closed(reason: str) -> Refusal:
    return Refusal(reason, _CLOSED_COMMUNITIES[reason], "Choose another subreddit", final=True)


def _login_wall() -> Refusal:
    cause = "Reddit asks for a login, which SatireScout does not do"
    return Refusal("login_wall", cause, _OTHER_ROUTES, site_wide=True)


def _age_gate() -> Refusal:
    cause = "Reddit asks for an age confirmation, as the community is for adults"
    return Refusal("age_gate", cause, "Choose another subreddit, or use another route")


def _service(response: SourceResponse) -> str:
    return "the archive" if _host_and_path(response.url)[0] == ARCHIVE_HOST else "Reddit"


def _host_and_path(url: str) -> tuple[str, str]:
    """Unlike urlsplit, this takes any Location header without raising."""
    parts = _URL_PARTS.match(url.strip())
    return (parts[1] or "", parts[2]) if parts else ("", "")


def _quoted(words: str) -> str:
    """The source's own words, short and with control codes made harmless."""
    return repr(words[:120])
