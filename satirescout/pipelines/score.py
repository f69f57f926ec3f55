"""Step 6: score the story."""

from satirescout.analysis.drama import score_drama
from satirescout.pipelines.base import Step
from satirescout.records import RedditPost


class ScorePipeline(Step):
    def process_item(self, item: RedditPost) -> RedditPost:
        item.drama = score_drama(item)
        return item
