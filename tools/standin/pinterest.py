"""Mock Pinterest's trends site and API v5, in their wire formats."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from tools.standin.server import Reply, Seen, json_reply


@dataclass(frozen=True)
class PinKeyword:
    term: str
    weekly_percent: int = 50
    by_theme: bool = False
    """Listed only when keywords are asked for, whichever they are."""


@dataclass
class FakePinterest:
    keywords: Sequence[PinKeyword] = ()
    token: str = "made-up-pinterest-token"
    week_end: date = date(2026, 1, 5)

    def __call__(self, seen: Seen) -> Reply | None:
        if seen.host not in ("trends.pinterest.com", "api.pinterest.com"):
            return None
        if seen.path == "/robots.txt":
            return Reply("User-agent: *\nAllow: /\n", content_type="text/plain")
        if seen.host == "api.pinterest.com":
            return self._api(seen) if seen.path.startswith("/v5/trends/keywords/") else None
        if seen.path == "/latest_available_date/":
            return json_reply({"date": str(self.week_end)})
        return self._site(seen) if seen.path == "/top_trends_filtered/" else None

    def _listed(self, by_theme: bool, limit: int) -> list[PinKeyword]:
        return [keyword for keyword in self.keywords if keyword.by_theme == by_theme][:limit]

    def _api(self, seen: Seen) -> Reply:
        if seen.headers.get("authorization") != f"Bearer {self.token}":
            return json_reply({"code": 2, "message": "Made up: unknown token"}, 401)
        limit = int(seen.query.get("limit", 50))
        if not 1 <= limit <= 50:
            return json_reply({"code": 400, "message": "Made up: bad limit"}, 400)
        listed = self._listed("include_keywords" in seen.query, limit)
        trends = [{"keyword": one.term, "pct_growth_wow": min(one.weekly_percent, 10001)} for one in listed]
        return json_reply({"trends": trends})

    def _site(self, seen: Seen) -> Reply:
        limit = int(seen.query.get("numTermsToReturn", 50))
        if limit > 100 or seen.query.get("endDate") != str(self.week_end):
            return json_reply({}, 400)
        listed = self._listed("keywordsToInclude" in seen.query, limit)
        values = [
            {
                "term": one.term,
                "reverseRank": len(listed) - place,
                "searchCount": 10,
                "normalizedCount": 10,
                "wow_change": {"index": place + 1, "value": min(one.weekly_percent, 10001) / 100},
            }
            for place, one in enumerate(listed)
        ]
        return json_reply({"values": values, "endDate": str(self.week_end)})
