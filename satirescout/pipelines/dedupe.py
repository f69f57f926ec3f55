"""Step 3: the first valid copy of a record wins."""

from satirescout.library.identity import key_of
from satirescout.pipelines.base import Chain, Step
from satirescout.records import Record


class DedupePipeline(Step):
    def __init__(self, chain: Chain) -> None:
        super().__init__(chain)
        self._seen: set[str] = set()

    def process_item(self, item: Record) -> Record:
        key = key_of(item)
        if key in self._seen:
            self.drop("duplicate")
        self._seen.add(key)
        if self.chain.is_stored(key):
            self.drop("seen")
        return item
