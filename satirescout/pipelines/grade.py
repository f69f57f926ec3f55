"""Step 7: grade the record as it will be exported."""

from satirescout.pipelines.base import BasePipeline
from satirescout.records.kinds import AnyRecord
from satirescout.records.story import Story
from satirescout.rubrics import RUBRICS


class GradePipeline(BasePipeline):
    def process_item(self, item: AnyRecord) -> AnyRecord:
        if item.kind in RUBRICS:
            exported = item.model_dump(mode="json", exclude={"extra"})
            # A later pipeline may still write to `extra`, and the last step masks it.
            item.grade = self.context.grader(item.kind).see_record(
                exported | {"extra": {}} if isinstance(item, Story) else exported
            )
        return item
