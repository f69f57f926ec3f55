"""Detect challenge pages, block pages and error statuses on any site."""

import re

from parsel import Selector

from satirescout.sources.exchange import Refusal, SourceResponse, server_error
from satirescout.sources.feeds import is_feed
from satirescout.sources.html import parse_html

_MARKUP_START = re.compile(rb"(?:\xef\xbb\xbf)?\s*<")
_CHALLENGE_TITLES = (
    "just a moment",
    "one moment, please",
    "checking your browser",
    "human verification",
    "verifying you are human",
    "vercel security checkpoint",
    "pardon our interruption",
    "are you a robot",
    "making sure you're not a bot",
    "ddos-guard",
)
_BLOCK_TITLES = (
    "attention required",
    "access denied",
    "access to this page has been denied",
    "request rejected",
    "you have been blocked",
    "sucuri website firewall",
)
# Cloudflare's /cdn-cgi/challenge-platform/ script is left out: ordinary pages carry it too.
_CHALLENGE_CODE = ("_cf_chl_opt", "captcha-delivery.com", "gokuprops", "px-captcha", "/.well-known/sgcaptcha")
_BLOCK_CODE = ("cf-error-details", "incapsula incident id")
_HINTS = [hint.encode() for hint in _CHALLENGE_TITLES + _BLOCK_TITLES + _CHALLENGE_CODE + _BLOCK_CODE]
# A block page says little. A page that says more is an article that happens to use the same words.
_LONGEST_BLOCK_PAGE_TEXT = 1500


def is_html(body: bytes) -> bool:
    return bool(_MARKUP_START.match(body)) and not is_feed(body[:4096].decode("latin-1"))


def parse_notice(response: SourceResponse) -> Selector:
    """Parse a possible block or error page. One past the limits is neither, and its reader will refuse it."""
    try:
        return parse_html(response.text)
    except Refusal:
        return parse_html("")


def page_title(page: Selector) -> str:
    return page.xpath("normalize-space(//title)").get("")


def visible_text(page: Selector) -> str:
    texts = page.xpath("(//body)[1]/descendant::text()[not(parent::script or parent::style)]").getall()
    return " ".join(" ".join(texts).split())


def challenge(service: str) -> Refusal:
    cause = f"{service} answered with a browser challenge, which SatireScout does not solve"
    return Refusal("challenge", cause, "Use another route or source", site_wide=True)


def blocked(service: str) -> Refusal:
    cause = f"{service} answered with a page that blocks this client or network"
    return Refusal("blocked", cause, "Use another route or source", site_wide=True)


def detect_block_page(response: SourceResponse) -> Refusal | None:
    """Detect a firewall service's challenge or block page, at any status."""
    if response.headers.get("cf-mitigated") == "challenge" or "x-amzn-waf-action" in response.headers:
        return challenge("the site")
    if not is_html(response.body):
        return None
    lowered = response.body.lower()
    if not any(hint in lowered for hint in _HINTS):
        return None
    page = parse_notice(response)
    if (
        not len(page.root)
        or page.css("article, [data-fullname]")
        or len(visible_text(page)) > _LONGEST_BLOCK_PAGE_TEXT
    ):
        return None
    title = page_title(page).lower()
    if title.startswith(_CHALLENGE_TITLES) or any(code.encode() in lowered for code in _CHALLENGE_CODE):
        return challenge("the site")
    # Cloudflare's outage pages share the markup of its block page.
    if response.status < 500 and (
        title.startswith(_BLOCK_TITLES) or any(code.encode() in lowered for code in _BLOCK_CODE)
    ):
        return blocked("the site")
    return None


def refuse_blank(response: SourceResponse, service: str) -> Refusal | None:
    """Refuse an API's 200 with no body. An empty robots.txt is a proper answer."""
    if response.status == 200 and not response.body.strip() and not response.url.endswith("/robots.txt"):
        return Refusal("empty", f"{service} answered with nothing", "Try again later", retryable=True)
    return None


def refuse_status(response: SourceResponse, service: str) -> Refusal | None:
    """Name the refusal in a status of 400 or more, when the body says nothing more exact."""
    status = response.status
    if status < 400:
        return None
    if status == 403:
        cause = f"{service} refused the request (403)"
        return Refusal("forbidden", cause, "Try later, or use another route or source", retryable=True)
    if status == 408:
        return Refusal("timeout", f"{service} timed out (408)", "Try again later", retryable=True)
    if status == 429:
        cause = f"{service} has had too many requests (429)"
        return Refusal("rate_limited", cause, "Wait a few minutes and try again", retryable=True)
    if status >= 500:
        return server_error(f"{service} is failing ({status})")
    if status in (404, 410):
        return Refusal("not_found", f"{service} has no such page ({status})", "Check the name or address")
    cause = f"{service} rejected the request ({status})"
    return Refusal("rejected", cause, "Check the arguments, or use another route or source")
