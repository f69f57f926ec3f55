"""Step 4: replace authors with pseudonyms, and mask personal details."""

from satirescout.analysis.analysers import analyser_for
from satirescout.analysis.privacy import is_pseudonym, mask, pseudonym
from satirescout.pipelines.base import BasePipeline
from satirescout.records import Trend
from satirescout.records.kinds import AnyRecord


class DeidentifyPipeline(BasePipeline):
    def process_item(self, item: AnyRecord) -> AnyRecord:
        if not isinstance(item, Trend):
            analyser_for(item)  # Raises on an unregistered kind, which would otherwise pass unmasked.
            item.map_authors(self._pseudonym)
            item.map_text(mask)
        return item

    def _pseudonym(self, author: str) -> str:
        return author if is_pseudonym(author) else pseudonym(author, self.context.pseudonym_key)
