"""What a drill is, and when its fault counts as caught."""

from collections.abc import Callable, Iterable
from copy import deepcopy
from functools import cache
from typing import NamedTuple, TypeAlias

from pydantic import BaseModel

from satirescout.evaluation.output import Output
from satirescout.records import Grade
from satirescout.rubrics.grading import passes_gate

# Alters, in place, the copy that it is given. A LookupError means that the output has no place for it.
Change: TypeAlias = Callable[[Output], object]
# In place of a dimension: whether the run passes a `fail-under` gate of 0, as 1 or 0.
GATE = "gate"


class InjectedFault(NamedTuple):
    """`cause` is what a finding must say. `prepare` builds a clean baseline where the sample has none."""

    name: str
    dimension: str
    cause: str
    plant: Change
    prepare: Change | None = None


class FaultResult(BaseModel):
    """The dimension's score without and with the fault, and the new finding that names it.

    A fault that could not be planted has no scores, and is not caught.
    """

    name: str
    rubric: str
    dimension: str
    caught: bool
    before: float | None
    after: float | None
    finding: str | None


def run_on(good: Output, drills: Iterable[InjectedFault]) -> list[FaultResult]:
    @cache
    def baseline(prepare: Change | None) -> tuple[Output, Grade]:
        clean = _changed(good, prepare) if prepare else good
        return clean, clean.grade()

    results = []
    for drill in drills:
        try:
            clean, clean_grade = baseline(drill.prepare)
            faulty = _changed(clean, drill.plant)
        except LookupError:
            before = after = finding = None
        else:
            grade = faulty.grade()
            before, after = (_score(each, drill.dimension) for each in (clean_grade, grade))
            finding = None if _finding(clean_grade, drill) else _finding(grade, drill)
        results.append(
            FaultResult(
                name=drill.name,
                rubric=good.rubric,
                dimension=drill.dimension,
                caught=before is not None and after is not None and after < before and finding is not None,
                before=before,
                after=after,
                finding=finding,
            )
        )
    return results


def _changed(output: Output, change: Change) -> Output:
    change(copy := deepcopy(output))
    return copy


def _score(grade: Grade, dimension: str) -> float | None:
    return passes_gate(grade, 0) if dimension == GATE else grade.dimensions[dimension]


def _finding(grade: Grade, drill: InjectedFault) -> str | None:
    messages = (each.message for each in grade.findings if drill.dimension in (each.dimension, GATE))
    return next((message for message in messages if drill.cause in message), None)
