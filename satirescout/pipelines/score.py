"""Step 6: score the story, or analyse the joke. A trend comes ranked, as rank needs the whole list."""

from satirescout.analysis.drama import score_drama
from satirescout.analysis.satire.classifiers import load_classifier
from satirescout.analysis.satire.engine import Subject, analyse
from satirescout.pipelines.base import BasePipeline, PipelineContext
from satirescout.records import Record, RedditPost, SatirePiece
from satirescout.sources.satire.configured_sites import extra_sites
from satirescout.sources.satire.sites import site_for_url


class ScorePipeline(BasePipeline):
    def __init__(self, context: PipelineContext) -> None:
        super().__init__(context)
        self._extra_sites = extra_sites(context.config.file)

    def process_item(self, item: Record) -> Record:
        if isinstance(item, RedditPost):
            item.drama = score_drama(item)
        elif isinstance(item, SatirePiece):
            self._analyse(item)
        return item

    def _analyse(self, piece: SatirePiece) -> None:
        config = self.context.config
        site = site_for_url(piece.source.url, self._extra_sites)
        if site is None:
            piece.notes.append(
                f"{piece.source.site} is not a known satire site, so is_satire rests on the text"
            )
        if self.context.llm_analyses:
            return
        subject = Subject.of(piece, site.language if site else None)
        piece.take(
            analyse(subject, load_classifier(config.classifier_name, config.semantic_model), config.lang)
        )
