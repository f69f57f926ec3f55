"""Step 6: score the story, or analyse the joke. A trend comes ranked, as rank needs the whole list."""

from satirescout.analysis.drama import score_drama
from satirescout.analysis.satire.engine import Subject, analyse
from satirescout.analysis.satire.judges import load_judge
from satirescout.pipelines.base import Chain, Step
from satirescout.records import Record, RedditPost, SatirePiece
from satirescout.sources.satire.sites import site_for_url
from satirescout.sources.satire.team_sites import extra_sites


class ScorePipeline(Step):
    def __init__(self, chain: Chain) -> None:
        super().__init__(chain)
        self._extra_sites = extra_sites(chain.config.team)

    def process_item(self, item: Record) -> Record:
        if isinstance(item, RedditPost):
            item.drama = score_drama(item)
        elif isinstance(item, SatirePiece):
            self._analyse(item)
        return item

    def _analyse(self, piece: SatirePiece) -> None:
        config = self.chain.config
        site = site_for_url(piece.source.url, self._extra_sites)
        if site is None:
            piece.notes.append(
                f"{piece.source.site} is not a known satire site, so is_satire rests on the text"
            )
        if self.chain.llm_analyses:
            return
        subject = Subject.of(piece, site)
        piece.take(analyse(subject, load_judge(config.judge_name, config.semantic_model), config.lang))
