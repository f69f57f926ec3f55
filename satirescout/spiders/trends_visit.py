"""One visit to one trend platform: its routes in turn, within its quotas."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from itertools import count
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from satirescout.net.budget import BUDGET_SPENT
from satirescout.net.etiquette import Etiquette
from satirescout.net.robots import ROBOTS_BAN
from satirescout.records.fields import MAX_TEXT_CHARACTERS, clean_text
from satirescout.sources.exchange import Answer, Ask, Broken, Refusal
from satirescout.sources.trends.model import Allowance, Platform, Query, Route, Sighting
from satirescout.spiders.base import Fetch
from satirescout.spiders.closed_routes import ClosedRoutes
from satirescout.spiders.ledger import Source

if TYPE_CHECKING:
    from satirescout.library.memory import Memory


@dataclass(slots=True)
class Haul:
    """What a platform gave for one region."""

    sightings: dict[str, tuple[str, Sighting]] = field(default_factory=dict)
    broken: list[Broken] = field(default_factory=list)
    answered: bool = False


@dataclass(slots=True)
class Visit:
    platform: Platform
    source: Source
    download: Fetch
    memory: "Memory"
    allowances: Mapping[str, Allowance]
    now: datetime
    recalls: bool = True
    spent: Counter[str] = field(default_factory=Counter)
    cookies: dict[str, str] = field(default_factory=dict, repr=False)
    closed: ClosedRoutes = field(default_factory=ClosedRoutes)

    async def gather(self, query: Query) -> Haul:
        """Only the first chain, the platform's chart, can fail it while anything else was found."""
        haul = Haul()
        failures = [await self._run_chain(chain, query, haul) for chain in self.platform.chains]
        where = f"{query.region}: " if len(self.source.quotas) > 1 else ""
        for number, failure in enumerate(failures):
            if failure and failure.code == BUDGET_SPENT:
                self.source.cut_short(failure)
            elif failure and (number == 0 or not haul.sightings):
                self.source.fail(f"{where}{failure}")
            elif failure:
                self.source.miss(f"{where}{self.platform.chains[number][-1].name} gave nothing ({failure})")
        return haul

    async def _run_chain(self, chain: tuple[Route, ...], query: Query, haul: Haul) -> Refusal | None:
        failure, failed = None, ""
        for route in chain:
            if missing := [key for key in route.keys if key not in query.keys]:
                self.source.passed_over[route.name] = f"no_keys: set {' and '.join(missing)} to use it"
            elif route.regions is not None and query.region not in route.regions:
                self.source.passed_over[route.name] = f"unsupported: it has no region {query.region}"
            elif (refusal := await self._run_route(route, query, haul)) is None:
                return None
            elif refusal.code == BUDGET_SPENT:
                return refusal
            else:
                self.source.passed_over[route.name] = f"{refusal.code}: {refusal.cause}"
                if refusal.code != ROBOTS_BAN:
                    failure, failed = refusal, route.name
        self.source.passed_over.pop(failed, None)
        return failure

    async def _run_route(self, route: Route, query: Query, haul: Haul) -> Refusal | None:
        session, found = _RouteSession(self, route), 0
        try:
            self.closed.check(route.name)
            async for row in route.gather(query, session):
                if isinstance(row, Broken):
                    haul.broken.append(row)
                elif not clean_text(row.name) or (row.volume or 0) < 0:
                    haul.broken.append(Broken("it has no name, or a negative count"))
                elif len(row.name) > MAX_TEXT_CHARACTERS:
                    haul.broken.append(Broken(f"its name is over {MAX_TEXT_CHARACTERS:,} characters long"))
                else:
                    found += 1
                    haul.sightings[row.trend_id] = _merged(haul.sightings.get(row.trend_id), route.name, row)
        except Refusal as refusal:
            self.closed.heed(route.name, refusal)
            if not found:
                return refusal
            self.source.cut_short(refusal)
        if not found and not session.remarked:
            return Refusal("empty", f"{route.name} answered with no trends", "The source may have changed")
        haul.answered |= session.asked
        if found and route.name not in (self.source.route or "").split("+"):
            self.source.route = f"{self.source.route}+{route.name}" if self.source.route else route.name
        return None


def _merged(earlier: tuple[str, Sighting] | None, route: str, row: Sighting) -> tuple[str, Sighting]:
    """The first sighting stands, unless only the later one can show growth."""
    if earlier is None or (row.daily and not earlier[1].daily and earlier[1].volume is None):
        return route, row
    return earlier


class _RouteSession:
    def __init__(self, visit: Visit, route: Route) -> None:
        self._visit, self._route = visit, route
        self.cookies = visit.cookies
        self.asked = self.remarked = False
        self._resends_cost: str | None = None

    async def fetch(self, ask: Ask) -> Answer:
        self._visit.source.requests_left = max(1, self._visit.source.requests_left - 1)
        quota, sendings = self._resends_cost, count()
        self._resends_cost = None

        def pay_for_resend() -> None:
            if quota and next(sendings):
                self._spend(quota, None, ", so a request that got no good answer was not sent again")

        etiquette = Etiquette(
            urlsplit(ask.url).netloc,
            self._route.recognise,
            documented=bool(self._route.keys),
            before_sending=pay_for_resend,
        )
        answer = await self._visit.download(ask, etiquette)
        self.asked = True
        return answer

    def spend(self, quota: str, item: str | None = None) -> None:
        self._spend(quota, item)
        self._resends_cost = quota if self._visit.allowances[quota].counts_resends else None

    def _spend(self, quota: str, item: str | None, outcome: str = "") -> None:
        visit = self._visit
        allowance = visit.allowances[quota]
        if allowance.days is None:
            has_room, period = visit.spent[quota] < allowance.most, "a run"
        else:
            has_room = visit.memory.spend(
                quota, item, allowance.most, timedelta(days=allowance.days), visit.now
            )
            period = "a day" if allowance.days == 1 else f"in {allowance.days} days"
        if not has_room:
            advice = "Try again later" if allowance.days else "Ask for less, or raise the budget"
            raise Refusal(
                "quota_spent", f"the allowance {quota} ({allowance.most} {period}) is spent{outcome}", advice
            )
        visit.spent[quota] += 1

    def recall(self, key: str) -> str | None:
        return (
            self._visit.memory.recall(f"{self._visit.platform.name}/{key}") if self._visit.recalls else None
        )

    def remember(self, key: str, value: str) -> None:
        self._visit.memory.remember(f"{self._visit.platform.name}/{key}", value)

    def missed(self, part: str, refusal: Refusal, *, named: bool = False) -> None:
        self._visit.closed.heed(self._route.name, refusal)
        if refusal.code == BUDGET_SPENT:
            self._visit.source.cut_short(refusal)
        elif named and not self._visit.source.failure:
            self._visit.source.fail(f"{refusal.code}: missed {part} ({refusal.cause}). {refusal.advice}.")
        else:
            self._visit.source.miss(f"missed {part} ({refusal})")

    def remark(self, text: str) -> None:
        self.remarked = True
        self._visit.source.remark(text)
