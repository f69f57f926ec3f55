"""Run the grader cases: made-up outputs whose grades were worked out from the rubrics' text."""

from importlib.resources import files
from typing import Any

from pydantic import BaseModel

from satirescout.evaluation.output import Output, card_with_recall
from satirescout.records import Grade
from satirescout.rubrics import RUBRICS, RunFacts

SPLITS = ("train", "test")
TOLERANCE = 0.05


class Case(BaseModel, extra="forbid"):
    id: str
    rubric: str
    made_up: bool
    output: list[Any]
    arguments: dict[str, Any] | None = None
    entries: list[Any] = []
    references: list[Any] = []
    recall: float = 1
    """What the masker and the safety flags are taken to find, whatever their cards say today."""
    dimensions: dict[str, float | None]
    score: float
    grader_hints: list[str]
    """What the case is about, each as `dimension.check`, or a dimension that has one check."""
    working: str


class CaseResult(BaseModel):
    id: str
    split: str
    rubric: str
    passed: bool
    expected: float
    got: float | None
    differences: list[str]


def load_cases(split: str) -> list[Case]:
    lines = files("satirescout.evaluation").joinpath("data", f"{split}.jsonl").read_bytes().splitlines()
    return [Case.model_validate_json(line) for line in lines]


def run_cases() -> list[CaseResult]:
    return [run_case(case, split) for split in SPLITS for case in load_cases(split)]


def run_case(case: Case, split: str) -> CaseResult:
    facts = RunFacts(arguments=case.arguments)
    cards = {name: card_with_recall(name, case.recall) for name in ("privacy", "safety")}
    grade = Output(case.rubric, case.output, case.entries, facts, case.references, cards).grade()
    differences = _wrong_figures(case, grade) + _missing_findings(case, grade)
    return CaseResult(
        id=case.id,
        split=split,
        rubric=case.rubric,
        passed=not differences,
        expected=case.score,
        got=grade.total,
        differences=differences,
    )


def _wrong_figures(case: Case, grade: Grade) -> list[str]:
    expected = case.dimensions | {"score": case.score}
    got = grade.dimensions | {"score": grade.total}
    return [
        f"{name}: expected {expected.get(name)}, got {got.get(name)}"
        for name in expected | got
        if not _agree(expected.get(name), got.get(name))
    ]


def _agree(expected: float | None, got: float | None) -> bool:
    if expected is None or got is None:
        return expected is got
    # Rounded, so that binary fractions do not push a gap of exactly the tolerance over it.
    return round(abs(expected - got), 6) <= TOLERANCE


def _missing_findings(case: Case, grade: Grade) -> list[str]:
    named = {name for each in grade.findings for name in (each.dimension, f"{each.dimension}.{each.check}")}
    full = RUBRICS[case.rubric].dimensions[0].points
    lowered = {name for name, score in case.dimensions.items() if score is not None and score < full}
    return [
        f"{hint}: no finding names it"
        for hint in case.grader_hints
        if hint.partition(".")[0] in lowered and hint not in named
    ]
