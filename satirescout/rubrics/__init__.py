"""Grade exported JSON and a run's evidence. The names in `__all__` are the public API."""

from satirescout.rubrics.grading import RUBRICS as RUBRICS
from satirescout.rubrics.grading import RunGrader, grade_record, target_met
from satirescout.rubrics.model import ReportFacts, RunFacts, SourceFacts

__all__ = ["ReportFacts", "RunFacts", "RunGrader", "SourceFacts", "grade_record", "target_met"]
