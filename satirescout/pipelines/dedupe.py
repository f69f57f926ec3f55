"""Step 3: drop duplicates, so that the feeds get the first valid copy of a record. The library merges them all."""

from dataclasses import replace
from functools import cached_property

from satirescout.analysis.privacy import mask
from satirescout.library.keys import key_of, key_of_id
from satirescout.pipelines.base import BasePipeline, PipelineContext
from satirescout.pipelines.deidentify import DeidentifyPipeline
from satirescout.pipelines.extra import ExtraPipeline
from satirescout.pipelines.flag import FlagPipeline
from satirescout.pipelines.grade import GradePipeline
from satirescout.pipelines.score import ScorePipeline
from satirescout.records import SatirePiece
from satirescout.records.kinds import AnyRecord
from satirescout.records.story import Story
from satirescout.sources.satire.entries import slug_of


class DedupePipeline(BasePipeline):
    def __init__(self, context: PipelineContext) -> None:
        super().__init__(context)
        self._seen: set[str] = set()
        self._anchored_headlines: dict[str, str] = {}

    def process_item(self, item: AnyRecord) -> AnyRecord:
        if isinstance(item, SatirePiece) and item.anchor:
            self._resolve_id(item)
        key = key_of(item)
        if key in self._seen:
            if isinstance(item, Story):
                self._merge_copy(item)
            self.drop("duplicate")
        self._seen.add(key)
        if key in self.context.purged:
            self.drop("purged")
        if self.context.is_stored(key):
            self.drop("seen")
        return item

    def _resolve_id(self, piece: SatirePiece) -> None:
        """Keep or drop a link's #fragment by the stories that its page has had, on any feed page or day."""
        page = piece.source.url.removesuffix(piece.anchor)
        headline = mask(piece.headline, keep_names=True)
        anchored_key, page_key = key_of_id(page + piece.anchor), key_of_id(page)
        if anchored_key in self._seen or anchored_key in self.context.purged or self._headline(anchored_key):
            piece.source.url = page + piece.anchor
        elif other := self._headline(page_key):
            piece.source.url = page + piece.anchor * (slug_of(other) != slug_of(headline))
        self._anchored_headlines.setdefault(key_of(piece), headline)

    def _headline(self, key: str) -> str | None:
        return self._anchored_headlines.get(key) or self.context.stored_title(key)

    def _merge_copy(self, story: Story) -> None:
        context = self.context
        # A copy cannot wait for the language model, and must not replace its analysis with a lesser one.
        if context.merge_copy and not (context.llm_analyses and isinstance(story, SatirePiece)):
            for step in self._later_steps:
                step.process_item(story)
            context.merge_copy(story)

    @cached_property
    def _later_steps(self) -> list[BasePipeline]:
        uncounted = replace(self.context, count=lambda name, amount: None, graders={})
        steps = (DeidentifyPipeline, FlagPipeline, ScorePipeline, GradePipeline, ExtraPipeline)
        return [step(uncounted) for step in steps]
