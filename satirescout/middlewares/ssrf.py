"""Block server-side request forgery: a scraped link or redirect may not reach a private address."""

import ipaddress
import socket
from collections.abc import Awaitable, Callable
from typing import Any
from urllib.parse import urlsplit

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.utils.defer import maybe_deferred_to_future

from satirescout.middlewares.component import Component
from satirescout.middlewares.policy import policy_of
from satirescout.sources.exchange import Refusal

_LOCAL_ENDINGS = (".localhost", ".local", ".internal", ".lan", ".home.arpa")


def is_private(host: str) -> bool:
    """Tell a private host by its spelling alone, with no DNS look-up."""
    host = host.lower().rstrip(".")
    try:
        # inet_aton also reads the decimal, octal and hexadecimal spellings that a resolver would accept.
        address = ipaddress.ip_address(host if ":" in host else socket.inet_aton(host))
    except (ValueError, OSError):
        return "." not in host or host.endswith(_LOCAL_ENDINGS)
    address = getattr(address, "ipv4_mapped", None) or address
    return not address.is_global or address.is_multicast


def may_follow(start: str, target: str) -> bool:
    """Decide whether a link may be followed. From a private `start`, which the user chose, a private one may."""
    try:
        first, second = urlsplit(start), urlsplit(target)
        if second.scheme not in ("http", "https") or not second.hostname:
            return False
        return not is_private(second.hostname) or is_private(first.hostname or "")
    except ValueError:
        return False


async def resolves_inside(start: str, target: str, look_up: Callable[[str], Awaitable[str | None]]) -> bool:
    """Tell whether a name that looks public leads from a public site to a private address."""
    first, second = urlsplit(start).hostname or "", urlsplit(target).hostname or ""
    if first == second or is_private(first):
        return False
    address = await look_up(second)
    if address is None or not is_private(address):
        return False
    origin = await look_up(first)
    return origin is None or not is_private(origin)


async def _look_up(host: str) -> str | None:
    """Resolve a name through Scrapy's resolver, whose cache then gives the download the same address."""
    from twisted.internet import reactor
    from twisted.internet.error import DNSLookupError

    resolver: Any = reactor  # Twisted's types mistake the arguments of `resolve`.
    try:
        address: str = await maybe_deferred_to_future(resolver.resolve(host))
    except DNSLookupError:
        return None  # The download will say so, or a proxy will find it.
    return address


class SsrfMiddleware(Component):
    """Refuse a request to a private address, before even its robots.txt is fetched."""

    def __init__(self, crawler: Crawler) -> None:
        # A replay, or any other handler, must be the only way out: then not even a name is looked up.
        replaced = crawler.settings.getdict("DOWNLOAD_HANDLERS")
        self._uses_network = not {"http", "https"} & set(replaced)

    async def process_request(self, request: Request) -> None:
        policy = policy_of(request)
        first = request.meta.get("redirect_urls", [request.url])[0]
        start = (policy and policy.start) or first
        if policy and policy.documented and urlsplit(first)[:2] != urlsplit(request.url)[:2]:
            cause = f"{urlsplit(first).netloc} redirects to another host, which must not be sent its keys"
            raise Refusal("out_of_reach", cause, "The source may have changed")
        if not may_follow(start, request.url) or (
            self._uses_network and await resolves_inside(start, request.url, _look_up)
        ):
            cause = "a link or redirect leads to a private address or a local file"
            raise Refusal("out_of_reach", cause, "Name that address yourself if you mean it")
