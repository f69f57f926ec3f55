"""Crawl one trend platform: try its routes in turn, within its quotas."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from itertools import count
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from satirescout.middlewares.budget import BUDGET_SPENT
from satirescout.middlewares.policy import RequestPolicy
from satirescout.middlewares.robots import ROBOTS_BAN
from satirescout.records.fields import MAX_TEXT_CHARACTERS, clean_text
from satirescout.records.raw_trend import RawTrend
from satirescout.sources.exchange import ParseFailure, Refusal, SourceRequest, SourceResponse
from satirescout.sources.trends.model import Allowance, Platform, Query, Route
from satirescout.spiders.base import Fetch
from satirescout.spiders.circuit_breaker import CircuitBreaker
from satirescout.spiders.progress import SourceProgress

if TYPE_CHECKING:
    from satirescout.library.kv_store import KeyValueStore


@dataclass(slots=True)
class PlatformResult:
    """What a platform gave for one region."""

    raw_trends: dict[str, tuple[str, RawTrend]] = field(default_factory=dict)
    broken: list[ParseFailure] = field(default_factory=list)
    answered: bool = False


@dataclass(slots=True)
class PlatformCrawl:
    platform: Platform
    source: SourceProgress
    download: Fetch
    kv: "KeyValueStore"
    allowances: Mapping[str, Allowance]
    now: datetime
    uses_stored_ids: bool = True
    spent: Counter[str] = field(default_factory=Counter)
    cookies: dict[str, str] = field(default_factory=dict, repr=False)
    breaker: CircuitBreaker = field(default_factory=CircuitBreaker)

    async def gather(self, query: Query) -> PlatformResult:
        """Run every fallback chain. Only the first, the chart, can fail the platform while anything was found."""
        result = PlatformResult()
        failures = [await self._run_chain(chain, query, result) for chain in self.platform.chains]
        where = f"{query.region}: " if len(self.source.quotas) > 1 else ""
        for number, failure in enumerate(failures):
            if failure and failure.code == BUDGET_SPENT:
                self.source.cut_short(failure)
            elif failure and (number == 0 or not result.raw_trends):
                self.source.fail(f"{where}{failure}")
            elif failure:
                self.source.mark_partial(
                    f"{where}{self.platform.chains[number][-1].name} gave nothing ({failure})"
                )
        return result

    async def _run_chain(
        self, chain: tuple[Route, ...], query: Query, result: PlatformResult
    ) -> Refusal | None:
        failure, failed = None, ""
        for route in chain:
            if missing := [key for key in route.keys if key not in query.keys]:
                self.source.skipped_routes[route.name] = f"no_keys: set {' and '.join(missing)} to use it"
            elif route.opt_in and route.opt_in not in query.opted_in:
                self.source.skipped_routes[route.name] = (
                    "opt_in: its terms are read as forbidding automated use;"
                    f" set {route.opt_in}=true to use it all the same"
                )
            elif route.regions is not None and query.region not in route.regions:
                self.source.skipped_routes[route.name] = f"unsupported: it has no region {query.region}"
            elif (refusal := await self._run_route(route, query, result)) is None:
                return None
            elif refusal.code == BUDGET_SPENT:
                return refusal
            else:
                self.source.skipped_routes[route.name] = refusal.brief
                if refusal.code != ROBOTS_BAN and not self.predates(route, refusal):
                    failure, failed = refusal, route.name
        self.source.skipped_routes.pop(failed, None)
        return failure

    def predates(self, route: Route, refusal: Refusal) -> bool:
        """Tell whether the recording being replayed lacks an optional route, as an older one does."""
        return refusal.code == "not_recorded" and route not in self.platform.chains[0]

    async def _run_route(self, route: Route, query: Query, result: PlatformResult) -> Refusal | None:
        session, found = _RouteSession(self, route), 0
        try:
            self.breaker.check(route.name)
            async for row in route.gather(query, session):
                if isinstance(row, ParseFailure):
                    result.broken.append(row)
                elif not clean_text(row.name) or (row.volume or 0) < 0:
                    result.broken.append(ParseFailure("it has no name, or a negative count"))
                elif len(row.name) > MAX_TEXT_CHARACTERS:
                    result.broken.append(
                        ParseFailure(f"its name is over {MAX_TEXT_CHARACTERS:,} characters long")
                    )
                else:
                    found += 1
                    result.raw_trends[row.trend_id] = _merged(
                        result.raw_trends.get(row.trend_id), route.name, row
                    )
        except Refusal as refusal:
            self.breaker.record(route.name, refusal)
            if not found:
                return refusal
            self.source.cut_short(refusal)
        if not found and not session.has_note:
            return Refusal("empty", f"{route.name} answered with no trends", "The source may have changed")
        result.answered |= session.asked
        if route.opt_in:
            self.source.add_note(
                f"{route.opt_in} was asked, though its terms are read as forbidding automated use"
            )
        if found and route.name not in (self.source.route or "").split("+"):
            self.source.route = f"{self.source.route}+{route.name}" if self.source.route else route.name
        return None


def _merged(earlier: tuple[str, RawTrend] | None, route: str, row: RawTrend) -> tuple[str, RawTrend]:
    """Keep the first of two rows, unless only the later one can show growth."""
    if earlier is None or (row.daily and not earlier[1].daily and earlier[1].volume is None):
        return route, row
    return earlier


class _RouteSession:
    def __init__(self, crawl: PlatformCrawl, route: Route) -> None:
        self._crawl, self._route = crawl, route
        self.cookies = crawl.cookies
        self.asked = self.has_note = False
        self._resends_cost: str | None = None

    async def fetch(self, request: SourceRequest) -> SourceResponse:
        self._crawl.source.requests_left = max(1, self._crawl.source.requests_left - 1)
        quota, sendings = self._resends_cost, count()
        self._resends_cost = None

        def pay_for_resend() -> None:
            if quota and next(sendings):
                self._spend(quota, None, ", so a request that got no good answer was not sent again")

        policy = RequestPolicy(
            urlsplit(request.url).netloc,
            self._route.detect_refusal,
            documented=bool(self._route.keys),
            before_sending=pay_for_resend,
        )
        response = await self._crawl.download(request, policy)
        self.asked = True
        return response

    def spend(self, quota: str, item: str | None = None) -> None:
        self._spend(quota, item)
        self._resends_cost = quota if self._crawl.allowances[quota].counts_resends else None

    def _spend(self, quota: str, item: str | None, consequence: str = "") -> None:
        crawl = self._crawl
        allowance = crawl.allowances[quota]
        if allowance.days is None:
            has_room, period = crawl.spent[quota] < allowance.most, "a run"
        else:
            has_room = crawl.kv.spend(quota, item, allowance.most, timedelta(days=allowance.days), crawl.now)
            period = {1 / 24: "an hour", 1: "a day"}.get(allowance.days, f"in {allowance.days} days")
        if not has_room:
            advice = "Try again later" if allowance.days else "Ask for less, or raise the budget"
            raise Refusal(
                "quota_spent",
                f"the allowance {quota} ({allowance.most} {period}) is spent{consequence}",
                advice,
            )
        crawl.spent[quota] += 1

    def get(self, key: str) -> str | None:
        return (
            self._crawl.kv.get(f"{self._crawl.platform.name}/{key}") if self._crawl.uses_stored_ids else None
        )

    def set(self, key: str, value: str) -> None:
        self._crawl.kv.set(f"{self._crawl.platform.name}/{key}", value)

    def missed(self, part: str, refusal: Refusal, *, named: bool = False) -> None:
        self._crawl.breaker.record(self._route.name, refusal)
        if refusal.code == BUDGET_SPENT:
            self._crawl.source.cut_short(refusal)
        elif named and not self._crawl.source.failure:
            self._crawl.source.fail(f"{refusal.code}: missed {part} ({refusal.cause}). {refusal.advice}.")
        elif not self._crawl.predates(self._route, refusal):
            self._crawl.source.mark_partial(f"missed {part} ({refusal})")

    def add_note(self, text: str) -> None:
        self.has_note = True
        self._crawl.source.add_note(text)
