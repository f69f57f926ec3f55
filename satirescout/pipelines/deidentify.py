"""Step 4: replace authors with pseudonyms, and mask personal details."""

from satirescout.analysis.analysers import analyser_for
from satirescout.analysis.privacy import is_pseudonym, mask, mask_story, pseudonym
from satirescout.analysis.privacy.usernames import username_detector
from satirescout.pipelines.base import BasePipeline
from satirescout.records import Trend
from satirescout.records.kinds import AnyRecord


class DeidentifyPipeline(BasePipeline):
    def process_item(self, item: AnyRecord) -> AnyRecord:
        if isinstance(item, Trend):
            # A hashtag or keyword is what thousands typed. Any other name is a title that one person wrote.
            if item.content_type not in ("hashtag", "keyword"):
                item.name = mask(item.name, keep_names=True)
        else:
            analyser_for(item)  # Raises on an unregistered kind, which would otherwise pass unmasked.
            detector = username_detector(item.author)
            item.map_authors(self._pseudonym)
            mask_story(item, detector)
        return item

    def _pseudonym(self, author: str) -> str:
        return author if is_pseudonym(author) else pseudonym(author, self.context.pseudonym_key)
