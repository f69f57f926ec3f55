"""Step 3: drop duplicates, so that the first valid copy of a record wins."""

from satirescout.library.keys import key_of
from satirescout.pipelines.base import BasePipeline, PipelineContext
from satirescout.records.kinds import AnyRecord


class DedupePipeline(BasePipeline):
    def __init__(self, context: PipelineContext) -> None:
        super().__init__(context)
        self._seen: set[str] = set()

    def process_item(self, item: AnyRecord) -> AnyRecord:
        key = key_of(item)
        if key in self._seen:
            self.drop("duplicate")
        self._seen.add(key)
        if key in self.context.purged:
            self.drop("purged")
        if self.context.is_stored(key):
            self.drop("seen")
        return item
