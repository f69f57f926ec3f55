"""Grade a run from the records kept and the requests really sent."""

from typing import Any, Self

from scrapy import Spider, signals
from scrapy.crawler import Crawler

from satirescout.middlewares.har.capture import exchange_ended
from satirescout.middlewares.har.entries import Entry
from satirescout.pipelines.base import context_of
from satirescout.records import Grade, Trend
from satirescout.rubrics import RUBRICS, ReportFacts, RunFacts, SourceFacts, target_met
from satirescout.spiders.base import ScoutSpider


def drop_counts(stats: dict[str, object]) -> dict[str, int]:
    return {
        name.removeprefix("dropped/"): count
        for name, count in stats.items()
        if name.startswith("dropped/") and isinstance(count, int)
    }


class RunGrade:
    def __init__(self, crawler: Crawler) -> None:
        self._crawler = crawler
        self._rubric = RUBRICS[getattr(crawler.spider, "rubric", "reddit")]
        self._grader = context_of(crawler).grader(self._rubric.name)
        self._trends: list[Trend] = []
        self.facts = RunFacts()
        self.grade: Grade | None = None

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        extension = cls(crawler)
        crawler.signals.connect(extension._exchange_ended, exchange_ended)
        crawler.signals.connect(extension._spider_closed, signals.spider_closed)
        if extension._rubric.name == "trend":
            crawler.signals.connect(extension._item_scraped, signals.item_scraped)
        return extension

    def _exchange_ended(self, entry: Entry) -> None:
        self._grader.see_exchange(entry)

    def _item_scraped(self, item: object) -> None:
        if isinstance(item, Trend):
            self._trends.append(item)

    def _report(self, spider: ScoutSpider[Any]) -> ReportFacts | None:
        """Render the trend report for grading. For this, trends alone keep their records until the end."""
        if not self._trends:
            return None
        from satirescout.reports.trend_report import TrendReport

        report = TrendReport(self._trends, spider.source_reports(), spider.config.lang)
        return ReportFacts(
            json_text=report.render("json"), markdown=report.render("md"), html=report.render("html")
        )

    def _spider_closed(self, spider: Spider) -> None:
        self.facts = self._facts(spider)
        self.grade = grade = self._grader.finish(self.facts)
        figures = {
            "total": grade.total,
            "letter": grade.letter,
            "coverage": grade.coverage,
            "target": self._rubric.target,
            "target_met": target_met(grade),
            **{f"dimension/{name}": score for name, score in grade.dimensions.items()},
        }
        for name, value in figures.items():
            self._crawler.stats.set_value(f"benchmark/{grade.rubric}/{name}", value)

    def _facts(self, spider: Spider) -> RunFacts:
        drops = drop_counts(self._crawler.stats.get_stats())
        if not isinstance(spider, ScoutSpider):
            return RunFacts(drops=drops)
        sources = {
            source.name: SourceFacts(
                source.status or "failed",
                source.asked,
                source.kept,
                source.exhausted,
                source.read,
                source.unreadable,
            )
            for source in spider.sources
        }
        return RunFacts(
            arguments=spider.arguments.model_dump(mode="json"),
            drops=drops,
            sources=sources,
            report=self._report(spider),
        )
