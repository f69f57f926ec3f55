"""Step 6: score the story, or analyse the joke. A trend comes ranked, as rank needs the whole list."""

from satirescout.analysis.analysers import ScoreContext, analyser_for
from satirescout.pipelines.base import BasePipeline, PipelineContext
from satirescout.records import Trend
from satirescout.records.kinds import AnyRecord
from satirescout.sources.satire.configured_sites import extra_sites
from satirescout.sources.satire.sites import site_for_url


class ScorePipeline(BasePipeline):
    def __init__(self, context: PipelineContext) -> None:
        super().__init__(context)
        self._extra_sites = extra_sites(context.config.file)

    def process_item(self, item: AnyRecord) -> AnyRecord:
        if not isinstance(item, Trend):
            scoring = ScoreContext(self.context.config, self._site_language, self.context.llm_analyses)
            analyser_for(item).score(item, scoring)
        return item

    def _site_language(self, url: str) -> str | None:
        site = site_for_url(url, self._extra_sites)
        return site.language if site else None
