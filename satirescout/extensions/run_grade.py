"""Grade a run from the records kept and the requests really sent."""

from dataclasses import dataclass
from typing import Any

from scrapy import signals
from scrapy.crawler import Crawler

from satirescout.core.crawl_state import config_of
from satirescout.extensions.plain_run import run_of
from satirescout.middlewares.component import Component
from satirescout.middlewares.har.capture import exchange_ended
from satirescout.middlewares.har.entries import Entry
from satirescout.pipelines.base import context_of
from satirescout.records import Grade, Trend
from satirescout.records.kinds import AnyRecord
from satirescout.records.run import drop_counts
from satirescout.rubrics import RUBRICS, ReportFacts, RunFacts, RunGrader, SourceFacts, target_met
from satirescout.rubrics.grading import all_rubrics, passes_gate
from satirescout.rubrics.model import Rubric
from satirescout.spiders.base import ScoutSpider
from satirescout.spiders.scraped_items import on_item_scraped


@dataclass(frozen=True, slots=True)
class GradedRun:
    rubric: Rubric[Any]
    grade: Grade
    floor: float | None

    @property
    def fails_gate(self) -> bool:
        """Tell whether the total fails `fail-under`. A run with no records has no total, and so does not."""
        return (
            self.floor is not None
            and self.grade.total is not None
            and not passes_gate(self.grade, self.floor)
        )


class RunGrade(Component):
    """Grade by the spider's rubric and by a team's own. A plain spider gets those of the kinds that it yields."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._config = config_of(crawler)
        self._rubrics = all_rubrics(self._config.plugin)
        spider = crawler.spider
        self._kinds = [spider.rubric] if isinstance(spider, ScoutSpider) else []
        # The pipelines show these graders the records. Traffic comes before it is known which of them is needed.
        self._bundled = {
            name: context_of(crawler).grader(name) for name in self._kinds or RUBRICS if name in RUBRICS
        }
        self._own = {name: RunGrader(each) for name, each in self._rubrics.items() if name not in RUBRICS}
        self._trends: list[Trend] = []
        self.facts = RunFacts()
        self.graded: list[GradedRun] = []
        crawler.signals.connect(self._exchange_ended, exchange_ended)
        on_item_scraped(crawler, self._item_scraped)
        crawler.signals.connect(self._spider_closed, signals.spider_closed)

    @property
    def grade(self) -> Grade | None:
        return self.graded[0].grade if self.graded else None

    def _exchange_ended(self, entry: Entry) -> None:
        for grader in self._bundled.values():
            grader.see_exchange(entry)

    def _item_scraped(self, item: object) -> None:
        if not isinstance(item, AnyRecord):
            return
        if item.kind not in self._kinds:
            self._kinds.append(item.kind)
        if isinstance(item, Trend):
            self._trends.append(item)
        # Only now has a record every field that a team's pipelines add.
        for name, grader in self._own.items():
            if self._rubrics[name].grades(item.kind):
                grader.see_record(item.model_dump(mode="json"))

    def _spider_closed(self) -> None:
        self.facts = self._facts()
        for name, grader in (self._bundled | self._own).items():
            rubric = self._rubrics[name]
            if any(map(rubric.grades, self._kinds or ["story"])):
                self.graded.append(GradedRun(rubric, grader.finish(self.facts), self._config.floor_for(name)))
                self._publish(rubric, self.graded[-1].grade)

    def _publish(self, rubric: Rubric[Any], grade: Grade) -> None:
        figures = {
            "total": grade.total,
            "letter": grade.letter,
            "coverage": grade.coverage,
            "target": rubric.target,
            "target_met": target_met(grade, rubric),
            **{f"dimension/{name}": score for name, score in grade.dimensions.items()},
        }
        for name, value in figures.items():
            self._crawler.stats.set_value(f"benchmark/{grade.rubric}/{name}", value)

    def _facts(self) -> RunFacts:
        run = run_of(self._crawler)
        sources = {
            source.name: SourceFacts(
                source.status or "failed",
                source.asked,
                source.kept,
                source.exhausted,
                source.read,
                source.unreadable,
            )
            for source in run.sources
        }
        drops = drop_counts(self._crawler.stats.get_stats())
        return RunFacts(run.stored_arguments(), drops, sources, self._report())

    def _report(self) -> ReportFacts | None:
        """Render the trend report for grading. For this, trends alone keep their records until the end."""
        if not self._trends:
            return None
        from satirescout.reports.trend_report import TrendReport

        report = TrendReport(self._trends, run_of(self._crawler).source_reports(), self._config.lang)
        return ReportFacts(report.render("json"), report.render("md"), report.render("html"))
