"""Build the requests for a Lemmy or PieFed community: its posts, their comments, and its feed."""

import re
from typing import NamedTuple, Self
from urllib.parse import urlencode

from satirescout.sources.articles import host_of
from satirescout.sources.exchange import SourceRequest

PAGE_SIZE = 50
LAST_NUMBERED_PAGE = 100
LEMMY_API, PIEFED_API = "/api/v3", "/api/alpha"
SORTS = (
    *("Hot", "Active", "New", "Controversial", "MostComments"),
    *("TopDay", "TopWeek", "TopMonth", "TopYear", "TopAll"),
)

_NAME = r"([\w.-]{1,100})"
_HANDLE = re.compile(rf"(?:!|/?c/)?{_NAME}@([^@/\s]+)")
_LINK = re.compile(rf"(?:https?://)?([^@/\s]+)/c/{_NAME}(?:@([^@/?#\s]+))?(?:[/?#].*)?")
_LOOPBACK = re.compile(r"(?:localhost|127\.0\.0\.1|\[::1\]):\d+")
_JSON = {"Accept": "application/json"}


class Community(NamedTuple):
    """It is always read on its own server, the only one that has all its posts and its feed."""

    name: str
    host: str

    @classmethod
    def parse(cls, spelled: str) -> Self:
        """Read NAME@HOST, !NAME@HOST or a link to a community. Raises ValueError."""
        spelled, name, server = spelled.strip().lower(), "", ""
        if handle := _HANDLE.fullmatch(spelled):
            name, server = handle.groups()
        elif link := _LINK.fullmatch(spelled):
            name, server = link[2], link[3] or link[1]
        if not (host := host_of(f"https://{server}")) or re.search("[?#]", server):
            raise ValueError("expected NAME@HOST, such as relationship_advice@lemmy.world, or a link to it")
        return cls(name, host)

    def __str__(self) -> str:
        return f"{self.name}@{self.host}"

    @property
    def origin(self) -> str:
        return f"{'http' if _LOOPBACK.fullmatch(self.host) else 'https'}://{self.host}"


def posts_request(community: Community, api: str, sort: str, page: int | str) -> SourceRequest:
    """`page` is a number, or the cursor of the page before."""
    place = "page_cursor" if isinstance(page, str) else "page"
    query = {"community_name": str(community), "sort": sort, "limit": PAGE_SIZE}
    query |= {} if page == 1 else {place: page}
    return SourceRequest(f"{community.origin}{api}/post/list?{urlencode(query)}", headers=_JSON)


def comments_request(community: Community, api: str, post_id: int) -> SourceRequest:
    query = urlencode({"post_id": post_id, "sort": "Top", "limit": PAGE_SIZE})
    return SourceRequest(f"{community.origin}{api}/comment/list?{query}", headers=_JSON)


def post_request(community: Community, api: str, post_id: int) -> SourceRequest:
    return SourceRequest(f"{community.origin}{api}/post?id={post_id}", headers=_JSON)


def feed_request(community: Community, sort: str, page: int) -> SourceRequest:
    query = urlencode({"sort": sort, "limit": PAGE_SIZE, "page": page})
    url = f"{community.origin}/feeds/c/{community.name}.xml?{query}"
    return SourceRequest(url, headers={"Accept": "application/rss+xml, application/xml;q=0.9"})
