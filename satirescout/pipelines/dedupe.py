"""Step 3: the first valid copy of a record wins."""

from satirescout.pipelines.base import Chain, Step
from satirescout.records import RedditPost


class DedupePipeline(Step):
    def __init__(self, chain: Chain) -> None:
        super().__init__(chain)
        self._seen: set[str] = set()

    def process_item(self, item: RedditPost) -> RedditPost:
        if item.post_id in self._seen:
            self.drop("duplicate")
        self._seen.add(item.post_id)
        return item
