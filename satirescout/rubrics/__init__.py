"""Exported JSON and run evidence in, grade out."""

from satirescout.rubrics.grading import RUBRICS, RunGrader, grade_record, target_met
from satirescout.rubrics.model import ReportFacts, Rubric, RunFacts, SourceFacts
from satirescout.rubrics.yardsticks import Yardstick, Yardsticks, five_point

__all__ = [
    "RUBRICS",
    "ReportFacts",
    "Rubric",
    "RunFacts",
    "RunGrader",
    "SourceFacts",
    "Yardstick",
    "Yardsticks",
    "five_point",
    "grade_record",
    "target_met",
]
