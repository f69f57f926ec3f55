"""Step 7: grade the record as it will be exported."""

from satirescout.pipelines.base import BasePipeline
from satirescout.records import Record


class GradePipeline(BasePipeline):
    def process_item(self, item: Record) -> Record:
        item.grade = self.context.grader(item.kind).see_record(item.model_dump(mode="json"))
        return item
