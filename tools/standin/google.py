"""Mock Google Trends: Trending Now, the feed and interest over time, in their wire formats."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, timedelta
from typing import Any
from urllib.parse import parse_qs
from xml.sax.saxutils import escape

from tools.standin.server import Reply, Seen

_COOKIE = "NID=made-up-visitor"
_TOKEN = "made-up-chart-token"
_JSON = "application/json; charset=utf-8"
_DAYS = 30


@dataclass(frozen=True)
class Search:
    term: str
    volume: int = 2000
    spike: int = 1000
    related: Sequence[str] = ()
    region: str | None = None
    """None trends in every region."""


@dataclass
class FakeGoogle:
    """`interest` is each phrase's index on whole days up to yesterday. Any other phrase is all zeros."""

    searches: Sequence[Search] = ()
    interest: Mapping[str, Sequence[int]] = field(default_factory=dict)
    today: date = field(default_factory=lambda: datetime.now(UTC).date())

    def __call__(self, seen: Seen) -> Reply | None:
        if seen.host != "trends.google.com":
            return None
        match seen.method, seen.path:
            case "GET", "/robots.txt":
                return Reply("User-agent: *\nDisallow: /trends/explore?\n", content_type="text/plain")
            case "GET", "/":
                return Reply("<title>Made up</title>", headers={"Set-Cookie": f"{_COOKIE}; path=/; HttpOnly"})
            case "POST", "/_/TrendsUi/data/batchexecute":
                return self._trending_now(seen)
            case "GET", "/trending/rss":
                return self._feed(seen.query["geo"])
            case "POST", "/trends/api/explore":
                return self._explore(seen)
            case "GET", "/trends/api/widgetdata/multiline":
                return self._timeline(seen)
        return None

    def _searches_in(self, region: str) -> list[Search]:
        return [search for search in self.searches if search.region in (None, region)]

    def _midnight(self, days_ago: int) -> datetime:
        return datetime.combine(self.today - timedelta(days_ago), time(), UTC)

    def _trending_now(self, seen: Seen) -> Reply:
        call = json.loads(parse_qs(seen.body.decode())["f.req"][0])
        region, began = json.loads(call[0][0][1])[2], [int(self._midnight(1).timestamp())]
        rows = [
            [
                *(one.term, None, region, began, None, None, one.volume, None, one.spike),
                *([one.term, *one.related], [4], [], one.term),
            ]
            for one in self._searches_in(region)
        ]
        messages = [["wrb.fr", "i0OFE", json.dumps([None, rows]), None, None, None, "generic"], ["di", 40]]
        return Reply(")]}'\n\n" + json.dumps(messages), content_type=_JSON)

    def _feed(self, region: str) -> Reply:
        address = "https://trends.google.com/trending/rss"
        items = "".join(
            f"<item><title>{escape(one.term)}</title><ht:approx_traffic>{one.volume}+</ht:approx_traffic>"
            f"<link>{address}?geo={escape(region)}</link>"
            f"<pubDate>{self._midnight(0):%a, %d %b %Y %T %z}</pubDate></item>"
            for one in self._searches_in(region)[:10]
        )
        feed = (
            f'<rss xmlns:ht="{address}" version="2.0"><channel><title>Made up</title>{items}</channel></rss>'
        )
        return Reply('<?xml version="1.0" encoding="UTF-8"?>' + feed, content_type="text/xml; charset=utf-8")

    def _explore(self, seen: Seen) -> Reply:
        if seen.headers.get("cookie") != _COOKIE:
            return Reply("<title>Error 429</title>", 429)
        asked = json.loads(seen.query["req"])["comparisonItem"]
        if len(asked) > 5:
            return Reply("<title>Error 400</title>", 400)
        items = [
            {
                "geo": {"country": item["geo"]},
                "complexKeywordsRestriction": {"keyword": [{"type": "BROAD", "value": item["keyword"]}]},
            }
            for item in asked
        ]
        period = f"{self.today - timedelta(_DAYS)} {self.today}"
        request = {"time": period, "resolution": "DAY", "comparisonItem": items}
        widgets = [{"id": "TIMESERIES", "request": request, "token": _TOKEN}]
        return Reply(")]}'\n" + json.dumps({"widgets": widgets}), content_type=_JSON)

    def _timeline(self, seen: Seen) -> Reply:
        if seen.query.get("token") != _TOKEN:
            return Reply("<title>Error 401</title>", 401)
        items = json.loads(seen.query["req"])["comparisonItem"]
        phrases = [item["complexKeywordsRestriction"]["keyword"][0]["value"] for item in items]
        series = [[0] * _DAYS + list(self.interest.get(phrase, ())) for phrase in phrases]
        points = [self._point(ago, [one[-ago] for one in series]) for ago in range(_DAYS, 0, -1)]
        points.append(self._point(0, [one[-1] // 3 for one in series]) | {"isPartial": True})
        return Reply(")]}',\n" + json.dumps({"default": {"timelineData": points}}), content_type=_JSON)

    def _point(self, days_ago: int, values: list[int]) -> dict[str, Any]:
        moment = str(int(self._midnight(days_ago).timestamp()))
        return {"time": moment, "value": values, "hasData": [value > 0 for value in values]}
