"""Exported JSON and run evidence in, grade out."""

from satirescout.rubrics.grading import RUBRICS, RunGrader, grade_record, target_met
from satirescout.rubrics.model import Rubric, RunFacts, SourceFacts

__all__ = ["RUBRICS", "Rubric", "RunFacts", "RunGrader", "SourceFacts", "grade_record", "target_met"]
