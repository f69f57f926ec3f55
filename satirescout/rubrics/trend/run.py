"""Run the trend checks that span records, traffic and the report."""

from collections.abc import Mapping

from satirescout.rubrics.model import Fault, RunChecks, RunFacts, Verdict
from satirescout.rubrics.trend.ranking import GrowthTally, RankTally
from satirescout.rubrics.trend.report import ReportTally
from satirescout.rubrics.trend.resilience import InventionTally, LoopTally
from satirescout.rubrics.trend.row import Row
from satirescout.rubrics.trend.sources import OriginTally
from satirescout.rubrics.trend.themes import HashtagTally, TropeTally


class TrendRun(RunChecks[Row]):
    def __init__(self) -> None:
        self._origins = OriginTally()
        self._hashtags = HashtagTally()
        self._inventions = InventionTally()
        self._ranks = RankTally()
        self._growth = GrowthTally()
        self._tropes = TropeTally()
        self._report = ReportTally()
        self._loops = LoopTally()
        self._ids: set[str] = set()
        self._repeats = 0

    def see_exchange(self, entry: object) -> None:
        self._loops.see(entry)

    def see_record(self, row: Row) -> None:
        tallies = (self._origins, self._hashtags, self._inventions, self._ranks, self._growth, self._tropes)
        for tally in (*tallies, self._report):
            tally.see(row)
        if row.trend_id:
            self._repeats += row.trend_id in self._ids
            self._ids.add(row.trend_id)

    def verdicts(self, run: RunFacts) -> Mapping[str, Verdict]:
        verdicts: dict[str, Verdict] = {
            "origin": self._origins.verdict(),
            "hashtags": self._hashtags.verdict(),
            "shape": [Fault(f"`trend_id` is repeated ({self._repeats} records)", 2)] if self._repeats else [],
            "rank": self._ranks.verdict(run) + self._growth.verdict(),
            "fallbacks": self._inventions.verdict() + self._loops.verdict(run),
            **self._report.verdicts(run.report),
        }
        if pooled := self._tropes.verdict():
            verdicts["tropes"] = pooled
        return verdicts
