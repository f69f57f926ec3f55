"""A team's own rubric."""

import pytest

from satirescout import Check, Rubric
from satirescout.rubrics import RunGrader, grade_record, target_met

HOUSE = Rubric(
    "house",
    [
        Check("titled", lambda record: bool(record["title"]), weight=3, message="`title` is empty"),
        Check("length", lambda record: record.get("share")),
    ],
    target=60,
)


def test_the_total_is_the_weighted_mean_of_the_checks():
    grade = grade_record(HOUSE, {"title": "", "share": 0.5})
    assert (grade.total, grade.dimensions, grade.coverage) == (12.5, {"titled": 0, "length": 50}, 1)
    assert grade.findings[0].message == "`title` is empty"


@pytest.mark.parametrize("share", [None, 7, "yes", float("nan")])
def test_a_check_with_no_usable_result_is_unscored_and_the_target_needs_coverage(share):
    grade = grade_record(HOUSE, {"title": "A title", "share": share})
    assert (grade.total, grade.coverage, target_met(grade, HOUSE)) == (100, 0.75, False)


def test_a_check_that_raises_is_named_and_the_run_goes_on():
    grader = RunGrader(HOUSE)
    assert "`titled` raised KeyError" in grader.see_record(None).findings[0].message
    for _ in range(9):
        grader.see_record({"title": "A title", "share": 1})
    grade = grader.finish()
    assert (grade.total, grade.coverage, target_met(grade, HOUSE)) == (100, 0.9, True)
