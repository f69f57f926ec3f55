"""Step 7: grade the record as it will be exported."""

from satirescout.pipelines.base import Step
from satirescout.records import Record


class GradePipeline(Step):
    def process_item(self, item: Record) -> Record:
        item.grade = self.chain.grader(item.kind).see_record(item.model_dump(mode="json"))
        return item
