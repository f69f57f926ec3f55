"""Step 7: grade the record as it will be exported."""

from satirescout.pipelines.base import Step
from satirescout.records import RedditPost


class GradePipeline(Step):
    def process_item(self, item: RedditPost) -> RedditPost:
        item.grade = self.chain.grader(item.kind).see_record(item.model_dump(mode="json"))
        return item
