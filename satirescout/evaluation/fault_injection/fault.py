"""Plant a fault, and decide whether the grader caught it."""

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


def by_dimension(
    **rows: list[tuple[str, str, Change] | tuple[str, str, Change, Change]],
) -> tuple[InjectedFault, ...]:
    """Build faults by dimension, from rows of the other fields of an `InjectedFault`."""
    return tuple(InjectedFault(row[0], name, *row[1:]) for name, listed in rows.items() for row in listed)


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


def run_on(good: Output, faults: Iterable[InjectedFault]) -> list[FaultResult]:
    @cache
    def baseline(prepare: Change | None) -> tuple[Output, Grade]:
        clean = _changed(good, prepare) if prepare else good
        return clean, clean.grade()

    results = []
    for fault in faults:
        try:
            clean, clean_grade = baseline(fault.prepare)
            faulty = _changed(clean, fault.plant)
        except LookupError:
            before = after = finding = None
        else:
            grade = faulty.grade()
            before, after = (_score(each, fault.dimension) for each in (clean_grade, grade))
            finding = None if _finding(clean_grade, fault) else _finding(grade, fault)
        results.append(
            FaultResult(
                name=fault.name,
                rubric=good.rubric,
                dimension=fault.dimension,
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


def _finding(grade: Grade, fault: InjectedFault) -> str | None:
    messages = (each.message for each in grade.findings if fault.dimension in (each.dimension, GATE))
    return next((message for message in messages if fault.cause in message), None)
