"""The best few records of a crawl, for its summary."""

from typing import Self

from scrapy import signals
from scrapy.crawler import Crawler

from satirescout.records import RedditPost

_SHOWN = 5


def _merit(post: RedditPost) -> tuple[float, float]:
    return (post.drama.drama_score, post.drama.hook_strength) if post.drama else (0, 0)


class Highlights:
    """A story that is flagged for review is never among them."""

    def __init__(self) -> None:
        self.best: list[RedditPost] = []

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        highlights = cls()
        crawler.signals.connect(highlights._item_scraped, signals.item_scraped)
        return highlights

    def _item_scraped(self, item: object) -> None:
        if not isinstance(item, RedditPost) or (item.safety and item.safety.needs_review):
            return
        if len(self.best) < _SHOWN or _merit(item) > _merit(self.best[-1]):
            self.best = sorted([*self.best, item], key=_merit, reverse=True)[:_SHOWN]
