"""Collect the best few items of a crawl, for its summary."""

from scrapy.crawler import Crawler

from satirescout.middlewares.component import Component
from satirescout.records import Record, SatirePiece, Trend
from satirescout.spiders.scraped_items import on_item_scraped

_SHOWN = 5


def _features(record: Record) -> tuple[float, float]:
    if isinstance(record, Trend):
        return record.growth_7d or 0, -record.rank
    if isinstance(record, SatirePiece):
        return " DCBA".index(record.adaptation_value or " "), record.absurdity_score or 0
    return (record.drama.drama_score, record.drama.hook_strength) if record.drama else (0, 0)


class TopItems(Component):
    """Keep the top items, less any story that is flagged for review, and real news."""

    def __init__(self, crawler: Crawler) -> None:
        self.best: list[Record] = []
        on_item_scraped(crawler, self._item_scraped)

    def _item_scraped(self, item: object) -> None:
        if not isinstance(item, Record) or (
            not isinstance(item, Trend) and item.safety and item.safety.needs_review
        ):
            return
        if isinstance(item, SatirePiece) and not (item.is_satire and item.adaptation_value):
            return
        if len(self.best) < _SHOWN or _features(item) > _features(self.best[-1]):
            self.best = sorted([*self.best, item], key=_features, reverse=True)[:_SHOWN]
