"""Where a scraped link or a redirect may lead."""

import ipaddress
import socket
from urllib.parse import urlsplit

from scrapy import Request

from satirescout.net.etiquette import etiquette_of
from satirescout.sources.exchange import Refusal

_LOCAL_ENDINGS = (".localhost", ".local", ".internal", ".lan", ".home.arpa")


def is_private(host: str) -> bool:
    """By its spelling alone: no name is looked up."""
    host = host.lower().rstrip(".")
    try:
        # inet_aton also reads the decimal, octal and hexadecimal spellings that a resolver would accept.
        address = ipaddress.ip_address(host if ":" in host else socket.inet_aton(host))
    except (ValueError, OSError):
        return "." not in host or host.endswith(_LOCAL_ENDINGS)
    address = getattr(address, "ipv4_mapped", None) or address
    return not address.is_global or address.is_multicast


def may_follow(start: str, target: str) -> bool:
    """`start` is an address that the user chose. From a private one, another private one is in reach."""
    try:
        first, second = urlsplit(start), urlsplit(target)
        if second.scheme not in ("http", "https") or not second.hostname:
            return False
        return not is_private(second.hostname) or is_private(first.hostname or "")
    except ValueError:
        return False


class ReachMiddleware:
    """It stands before robots.txt, so that not even that is asked of a host that is out of reach."""

    def process_request(self, request: Request) -> None:
        etiquette = etiquette_of(request)
        first = request.meta.get("redirect_urls", [request.url])[0]
        if not may_follow((etiquette and etiquette.start) or first, request.url):
            cause = "a link or redirect leads to a private address or a local file"
            raise Refusal("out_of_reach", cause, "Name that address yourself if you mean it")
        if etiquette and etiquette.documented and urlsplit(first)[:2] != urlsplit(request.url)[:2]:
            cause = f"{urlsplit(first).netloc} redirects to another host, which must not be sent its keys"
            raise Refusal("out_of_reach", cause, "The source may have changed")
