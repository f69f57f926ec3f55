"""Mock X's API v2 and the trends24 mirror, in their wire formats."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from html import escape
from urllib.parse import quote

from tools.standin.server import Reply, Seen, json_reply

_DAY = timedelta(days=1)


@dataclass(frozen=True)
class XTopic:
    name: str
    daily: Sequence[int] = ()
    """Posts on each day, ending with the last day asked for. Earlier days have none."""
    tweet_count: int | None = None
    trending: bool = True
    """False for a topic that is counted but is not on the list."""


@dataclass
class FakeX:
    """Topics are in rank order. Without `archive`, the account may count only the last seven days."""

    topics: Sequence[XTopic] = ()
    token: str = "made-up-x-token"
    archive: bool = True

    def __call__(self, seen: Seen) -> Reply | None:
        if seen.host not in ("api.x.com", "trends24.in"):
            return None
        if seen.path == "/robots.txt":
            return Reply("User-agent: *\nAllow: /\n", content_type="text/plain")
        if seen.host == "trends24.in":
            return self._mirror(seen)
        if seen.headers.get("authorization") != f"Bearer {self.token}":
            return _problem(401, "Unauthorized", "about:blank")
        if seen.path.startswith("/2/trends/by/woeid/"):
            return self._trends(int(seen.query.get("max_trends", 20)))
        if seen.path == "/2/tweets/counts/recent":
            end = datetime.fromtimestamp(seen.at, UTC).replace(hour=0, minute=0, second=0, microsecond=0)
            return self._counts(seen.query["query"], end - 7 * _DAY, end)
        if seen.path != "/2/tweets/counts/all":
            return None
        if not self.archive:
            return _problem(403, "Client Forbidden", "https://api.x.com/2/problems/client-forbidden")
        start, end = (datetime.fromisoformat(seen.query[edge]) for edge in ("start_time", "end_time"))
        return self._counts(seen.query["query"], start, end)

    def _trends(self, most: int) -> Reply:
        rows = [
            {"trend_name": topic.name}
            | ({} if topic.tweet_count is None else {"tweet_count": topic.tweet_count})
            for topic in self.topics
            if topic.trending
        ]
        return json_reply({"data": rows[:most]})

    def _counts(self, search: str, start: datetime, end: datetime) -> Reply:
        name = search.strip('"').casefold()
        known = next((topic.daily for topic in self.topics if topic.name.casefold() == name), ())
        days = (end - start).days
        daily = ([0] * days + list(known))[-days:]
        edges = [f"{start + day * _DAY:%Y-%m-%dT%H:%M:%S}.000Z" for day in range(days + 1)]
        rows = [
            {"end": edges[day + 1], "start": edges[day], "tweet_count": posts}
            for day, posts in enumerate(daily)
        ]
        return json_reply({"data": rows, "meta": {"total_tweet_count": sum(daily)}})

    def _mirror(self, seen: Seen) -> Reply:
        rows = "".join(
            f'<li><span class=trend-name><a href="https://twitter.com/search?q={quote(topic.name)}" '
            f'class=trend-link>{escape(topic.name)}</a><span class=tweet-count data-count=""></span></span></li>'
            for topic in self.topics
            if topic.trending
        )
        return Reply(
            "<!doctype html><html><body><div id=timeline-container><div class=list-container>"
            f"<h3 class=title data-timestamp={seen.at:.3f}>Now</h3><ol class=trend-card__list>{rows}</ol>"
            "</div></div></body></html>"
        )


def _problem(status: int, title: str, kind: str) -> Reply:
    return json_reply({"title": title, "type": kind, "status": status, "detail": title}, status)
