"""Run one trend route against a mock server or canned responses, with no network and no event loop."""

from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from satirescout.records.raw_trend import RawTrend
from satirescout.sources.exchange import ParseFailure, Refusal, SourceRequest, SourceResponse
from satirescout.sources.trends.model import Platform, Query, Route
from tools.standin.server import Reply, Seen, Service, json_reply

NOW = datetime(2026, 3, 31, 15, 30, tzinfo=UTC)


@dataclass
class RouteRun:
    """The route's Session, which notes all that the route does. `room` is how many times it may spend."""

    route: Route
    service: Service
    room: int | None = None
    requests: list[SourceRequest] = field(default_factory=list)
    seen: list[Seen] = field(default_factory=list)
    spent: list[tuple[str, str | None]] = field(default_factory=list)
    misses: list[tuple[str, Refusal]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    stored: dict[str, str] = field(default_factory=dict)
    cookies: dict[str, str] = field(default_factory=dict)
    now: datetime = NOW

    def gather(self, region: str = "US", **query: Any) -> list[RawTrend | ParseFailure]:
        """Run the route with the fields of a Query. Keys are made up unless given. Raise the route's Refusal."""
        query.setdefault("keys", dict.fromkeys(self.route.keys, "made-up"))
        found: list[RawTrend | ParseFailure] = []

        async def collect() -> None:
            found.extend([row async for row in self.route.gather(Query(region, self.now, **query), self)])

        try:
            collect().send(None)
        except StopIteration:
            return found
        raise AssertionError("the route waited for something other than its session")

    @property
    def missed_codes(self) -> list[tuple[str, str]]:
        return [(part, refusal.code) for part, refusal in self.misses]

    async def fetch(self, request: SourceRequest) -> SourceResponse:
        url, headers = urlsplit(request.url), {name.lower(): value for name, value in request.headers.items()}
        query = dict(parse_qsl(url.query))
        self.requests.append(request)
        self.seen.append(
            Seen(self.now.timestamp(), request.method, url.netloc, url.path, query, headers, request.body)
        )
        reply = self.service(self.seen[-1]) or Reply("not here", 404)
        sent = {name.lower(): value for name, value in reply.headers.items()}
        answer = SourceResponse(body_of(reply), request.url, reply.status, sent)
        if refusal := self.route.detect_refusal(answer):
            raise refusal
        return answer

    def spend(self, quota: str, item: str | None = None) -> None:
        if len(self.spent) == self.room:
            raise Refusal("quota_spent", "no room is left", "Wait")
        self.spent.append((quota, item))

    def get(self, key: str) -> str | None:
        return self.stored.get(key)

    def set(self, key: str, value: str) -> None:
        self.stored[key] = value

    def missed(self, part: str, refusal: Refusal, *, named: bool = False) -> None:
        self.misses.append((part, refusal))

    def add_note(self, text: str) -> None:
        self.notes.append(text)


def routes_of(platform: Platform, *names: str) -> list[Route]:
    routes = {route.name: route for chain in platform.chains for route in chain}
    return [routes[name] for name in names]


def canned(*answers: object) -> Service:
    """Serve responses in turn, the last one for ever. Each is a Reply, a body, a file's path or a JSON value."""
    queue = [_reply(answer) for answer in answers]
    return lambda seen: queue.pop(0) if len(queue) > 1 else queue[0]


def body_of(reply: Reply) -> bytes:
    return reply.body.encode() if isinstance(reply.body, str) else reply.body


def _reply(answer: object) -> Reply:
    if isinstance(answer, Path):
        return Reply(answer.read_bytes())
    if isinstance(answer, str | bytes):
        return Reply(answer)
    return answer if isinstance(answer, Reply) else json_reply(answer)
