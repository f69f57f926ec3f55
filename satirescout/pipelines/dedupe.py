"""Step 3: the first valid copy of a record wins."""

from satirescout.pipelines.base import Chain, Step
from satirescout.records import Record, SatirePiece
from satirescout.sources.satire.urls import story_key


def identity(record: Record) -> str:
    """The same for every copy of a record, however its URL is spelled."""
    return story_key(record.source.url) if isinstance(record, SatirePiece) else record.post_id


class DedupePipeline(Step):
    def __init__(self, chain: Chain) -> None:
        super().__init__(chain)
        self._seen: set[str] = set()

    def process_item(self, item: Record) -> Record:
        key = identity(item)
        if key in self._seen:
            self.drop("duplicate")
        self._seen.add(key)
        return item
