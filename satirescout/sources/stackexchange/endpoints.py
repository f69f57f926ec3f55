"""Build the Stack Exchange API's requests, and name its sites."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from urllib.parse import urlencode

from satirescout.sources.articles import host_of
from satirescout.sources.exchange import SourceRequest

API_HOST = "api.stackexchange.com"
PAGE_SIZE = 100
LAST_KEYLESS_PAGE = 25
REQUESTS_A_DAY = 300

_TITLES = {
    "workplace": "The Workplace Stack Exchange",
    "interpersonal": "Interpersonal Skills Stack Exchange",
    "stackoverflow": "Stack Overflow",
    "superuser": "Super User",
    "serverfault": "Server Fault",
    "askubuntu": "Ask Ubuntu",
}


def site_name(spelled: str) -> str:
    """Read a site's name, its host or any link to it as the API's `site`. Raises ValueError."""
    host = host_of(spelled if "://" in spelled else f"https://{spelled}") or ""
    name = re.sub(r"^www\.|(?:\.stackexchange)?\.com$", "", host)
    if not re.fullmatch(r"[a-z0-9][a-z0-9.-]{0,59}", name):
        raise ValueError("expected a site's name, such as workplace, or a link to it")
    return name


def site_title(name: str) -> str:
    return _TITLES.get(name, f"{name.title()} Stack Exchange")


@dataclass(frozen=True, slots=True)
class Listing:
    """A site's questions in one order. The dates are in seconds, and both are included."""

    site: str
    sort: str
    tagged: tuple[str, ...] = ()
    fromdate: int | None = None
    todate: int | None = None
    min_score: int = 0

    def request(self, page: int) -> SourceRequest:
        narrowing = {
            "tagged": ";".join(self.tagged),
            "fromdate": self.fromdate,
            "todate": self.todate,
            # `min` bounds whichever field is sorted on.
            "min": self.min_score if self.sort == "votes" else None,
        }
        given = {name: value for name, value in narrowing.items() if value}
        return _request("questions", {"site": self.site, "sort": self.sort, "page": page, **given})


def answers_request(site: str, question_ids: Iterable[int], page: int) -> SourceRequest:
    path = f"questions/{';'.join(map(str, question_ids))}/answers"
    return _request(path, {"site": site, "sort": "votes", "page": page})


def _request(path: str, query: dict[str, object]) -> SourceRequest:
    query |= {"order": "desc", "pagesize": PAGE_SIZE, "filter": "withbody"}
    url = f"https://{API_HOST}/2.3/{path}?{urlencode(query)}"
    return SourceRequest(url, headers={"Accept": "application/json"})
