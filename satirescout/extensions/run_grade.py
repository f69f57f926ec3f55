"""The run's grade, from the records kept and the requests really sent."""

from typing import Self

from scrapy import Spider, signals
from scrapy.crawler import Crawler

from satirescout.net.har import Entry
from satirescout.net.traffic import exchange_ended
from satirescout.pipelines.base import chain_of
from satirescout.records import Grade
from satirescout.rubrics import RUBRICS, RunFacts, SourceFacts, target_met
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
        self._grader = chain_of(crawler).grader(self._rubric.name)
        self.grade: Grade | None = None

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        extension = cls(crawler)
        crawler.signals.connect(extension._exchange_ended, exchange_ended)
        crawler.signals.connect(extension._spider_closed, signals.spider_closed)
        return extension

    def _exchange_ended(self, entry: Entry) -> None:
        self._grader.see_exchange(entry)

    def _spider_closed(self, spider: Spider) -> None:
        self.grade = grade = self._grader.finish(self._facts(spider))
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
            source.name: SourceFacts(source.status or "failed", source.asked, source.kept, source.exhausted)
            for source in spider.sources
        }
        return RunFacts(arguments=spider.arguments.model_dump(mode="json"), drops=drops, sources=sources)
