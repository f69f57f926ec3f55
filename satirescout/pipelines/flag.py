"""Step 5: flag what a person must review before it is used."""

from satirescout.analysis.analysers import flag_story
from satirescout.pipelines.base import BasePipeline
from satirescout.records import Trend
from satirescout.records.kinds import AnyRecord


class FlagPipeline(BasePipeline):
    def process_item(self, item: AnyRecord) -> AnyRecord:
        if not isinstance(item, Trend):
            safety = flag_story(item, self.context.config)
            if safety.needs_review:
                self.context.count("safety/needs_review", 1)
        return item
