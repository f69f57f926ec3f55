"""What the steps have in common. They are synchronous, and need a `Chain` rather than a reactor."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from typing import TYPE_CHECKING, Any, NoReturn, Self

from satirescout.analysis.cards import Card
from satirescout.config import Config
from satirescout.net.state import config_of, library_of, shared
from satirescout.rubrics import RunGrader

# Scrapy is a third of a backfill's start-up, and a backfill has no other use for it.
if TYPE_CHECKING:
    from scrapy.crawler import Crawler

# Posts and comments. The analyses' caches must hold a whole batch, or the grader works each text out again.
BATCH_TEXTS = 48


class Dropped(Exception):
    """How a step drops a record outside a crawl."""


@dataclass(frozen=True, slots=True)
class Filters:
    min_score: int = 0
    exclude_nsfw: bool = True
    since: datetime | None = None
    until: datetime | None = None


@dataclass(slots=True)
class Chain:
    """What one run's steps are built from."""

    config: Config
    count: Callable[[str, int], None]
    filters: Filters = field(default_factory=Filters)
    pseudonym_key: bytes = field(default_factory=lambda: secrets.token_bytes(32), repr=False)
    is_stored: Callable[[str], bool] = lambda key: False
    """For `only_new`."""
    dropped: Callable[[str], Exception] = Dropped
    llm_analyses: bool = False
    """The LLM step follows, and makes the built-in analysis itself, as its fallback."""
    cards: dict[str, Card] = field(default_factory=dict)
    graders: dict[str, RunGrader] = field(default_factory=dict)

    def grader(self, rubric: str) -> RunGrader:
        if rubric not in self.graders:
            self.graders[rubric] = RunGrader(rubric, cards=self.cards)
        return self.graders[rubric]


def _build_chain(crawler: "Crawler") -> Chain:
    from scrapy.exceptions import DropItem

    spider = crawler.spider
    filters = getattr(spider, "filters", None)
    if not isinstance(filters, Filters):
        # Someone else's spider: Scrapy has made its `-a` arguments attributes, and left them strings.
        filters = Filters(
            min_score=int(getattr(spider, "min_score", 0)),
            exclude_nsfw=str(getattr(spider, "exclude_nsfw", True)).lower() not in ("false", "no", "0"),
        )
    chain = Chain(config_of(crawler), count=crawler.stats.inc_value, filters=filters)
    chain.dropped = partial(DropItem, log_level="DEBUG")
    if library := library_of(crawler):
        from satirescout.library.cards import cards_in

        chain.cards = cards_in(library.memory, chain.config)
        chain.pseudonym_key = library.memory.pseudonym_key()
        if getattr(spider, "only_new", False) is True:
            chain.is_stored = library.shelf.holds
    return chain


def chain_of(crawler: "Crawler") -> Chain:
    return shared(crawler, _build_chain)


class Step:
    def __init__(self, chain: Chain) -> None:
        self.chain = chain

    @classmethod
    def from_crawler(cls, crawler: "Crawler") -> Self:
        return cls(chain_of(crawler))

    def process_item(self, item: Any) -> Any:
        raise NotImplementedError

    def drop(self, reason: str, detail: str = "") -> NoReturn:
        self.chain.count(f"dropped/{reason}", 1)
        raise self.chain.dropped(f"{reason}: {detail}" if detail else reason)
