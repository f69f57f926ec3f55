"""Define the base pipeline and its context. Pipelines are built from the context, and need no reactor."""

import secrets
from collections.abc import Callable, Container
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from typing import TYPE_CHECKING, Any, NoReturn, Self

from satirescout.analysis.model_cards import ModelCard
from satirescout.core.config import Config
from satirescout.core.crawl_state import config_of, shared
from satirescout.library.connection import library_of
from satirescout.library.withdrawals import Withdrawal
from satirescout.records.story import Story
from satirescout.rubrics import RunGrader

# Scrapy is a third of a backfill's start-up, and a backfill has no other use for it.
if TYPE_CHECKING:
    from scrapy.crawler import Crawler


class Dropped(Exception):
    """How a step drops a record outside a crawl."""


@dataclass(frozen=True, slots=True)
class Filters:
    min_score: int = 0
    exclude_nsfw: bool = True
    since: datetime | None = None
    until: datetime | None = None


@dataclass(slots=True)
class PipelineContext:
    """What one run's steps are built from."""

    config: Config
    count: Callable[[str, int], None]
    filters: Filters = field(default_factory=Filters)
    pseudonym_key: bytes = field(default_factory=lambda: secrets.token_bytes(32), repr=False)
    library_holds: Callable[[str], bool] = lambda key: False
    """Set for `only_new`."""
    deliver_again: set[str] = field(default_factory=set)
    """Keys that an unfinished run stored, and whose feed this run replaces."""
    purged: Container[str] = frozenset()
    withdraw: Callable[[Withdrawal], None] = lambda withdrawal: None
    """Told of each story that the source shows as deleted or marked adult."""
    merge_copy: Callable[[Story], None] | None = None
    """Given each later copy of a story, masked and analysed. Only the first goes to the feeds."""
    stored_title: Callable[[str], str | None] = lambda key: None
    dropped: Callable[[str], Exception] = Dropped
    llm_analyses: bool = False
    """The LLM step follows, and makes the built-in analysis itself, as its fallback."""
    cards: dict[str, ModelCard] = field(default_factory=dict)
    graders: dict[str, RunGrader] = field(default_factory=dict)

    def is_stored(self, key: str) -> bool:
        return key not in self.deliver_again and self.library_holds(key)

    def grader(self, rubric: str) -> RunGrader:
        if rubric not in self.graders:
            self.graders[rubric] = RunGrader(rubric, cards=self.cards)
        return self.graders[rubric]


def _build_context(crawler: "Crawler") -> PipelineContext:
    from scrapy.exceptions import DropItem

    spider = crawler.spider
    filters = getattr(spider, "filters", None)
    if not isinstance(filters, Filters):
        # Someone else's spider: Scrapy has made its `-a` arguments attributes, and left them strings.
        filters = Filters(
            min_score=int(getattr(spider, "min_score", 0)),
            exclude_nsfw=str(getattr(spider, "exclude_nsfw", True)).lower() not in ("false", "no", "0"),
        )
    context = PipelineContext(config_of(crawler), count=crawler.stats.inc_value, filters=filters)
    context.dropped = partial(DropItem, log_level="DEBUG")
    if library := library_of(crawler):
        from satirescout.library.model_cards import cards_in

        context.cards = cards_in(library.kv, context.config)
        context.pseudonym_key = library.kv.pseudonym_key()
        context.purged, context.stored_title = library.records.purged(), library.records.title_of
        if str(getattr(spider, "only_new", False)).lower() in ("true", "yes", "1"):
            context.library_holds = library.records.holds
    return context


def context_of(crawler: "Crawler") -> PipelineContext:
    return shared(crawler, _build_context)


class BasePipeline:
    def __init__(self, context: PipelineContext) -> None:
        self.context = context

    @classmethod
    def from_crawler(cls, crawler: "Crawler") -> Self:
        return cls(context_of(crawler))

    def process_item(self, item: Any) -> Any:
        raise NotImplementedError

    def drop(self, reason: str, detail: str = "") -> NoReturn:
        self.context.count(f"dropped/{reason}", 1)
        raise self.context.dropped(f"{reason}: {detail}" if detail else reason)
