"""Model the benchmark's results, and compare two of them for regressions."""

from collections.abc import Iterator
from pathlib import Path

from pydantic import BaseModel, ValidationError

from satirescout.core.errors import UsageError
from satirescout.core.files import InputFileError, read_json
from satirescout.evaluation.cases import CaseResult
from satirescout.evaluation.fault_injection import FaultResult
from satirescout.evaluation.golden import Agreement
from satirescout.evaluation.measured import Measured
from satirescout.rubrics.satire.gap import Gap

MEANING = {
    "rubrics": "A total measures conformance and conduct: complete, well-formed records from a polite crawl. "
    "It does not say that a story is good or a card is right.",
    "measured": "How often the engines are right, on real text that they were not fitted on. These are read from "
    "the model cards, not measured again here. Most labels are a language model's, not people's.",
}


class RubricResult(BaseModel):
    total: float
    letter: str
    target: float
    target_met: bool
    coverage: float
    records: int
    interval: tuple[float, float]
    dimensions: dict[str, float | None]
    gap: Gap | None = None
    """For satire under its target."""


class Gain(BaseModel):
    """What a rubric's total would gain if one dimension were perfect."""

    rubric: str
    dimension: str
    points: float
    cause: str


class Change(BaseModel):
    figure: str
    before: float
    after: float | None

    @property
    def is_regression(self) -> bool:
        return self.after is None or self.after < self.before


class Benchmark(BaseModel):
    format_version: int = 1
    version: str
    data: str = "The totals come from the bundled sample, which is made up."
    meaning: dict[str, str] = MEANING
    rubrics: dict[str, RubricResult]
    measured: list[Measured] = []
    gains: list[Gain]
    golden: list[Agreement]
    drills: list[FaultResult]
    cases: list[CaseResult]
    changes: list[Change] | None = None

    def figures(self) -> Iterator[tuple[str, float]]:
        """Yield every figure for which more is better."""
        for name, result in self.rubrics.items():
            yield f"{name} total", result.total
            yield f"{name} coverage", result.coverage
            yield from (
                (f"{name} {part}", score) for part, score in result.dimensions.items() if score is not None
            )
        for one in self.measured:
            if one.value is not None:
                yield f"{one.card} card's {one.figure}", one.value
        for each in self.golden:
            yield from ((f"{each.engine} on {each.dataset}: {n}", m.value) for n, m in each.measures.items())
        yield "planted faults caught", sum(fault.caught for fault in self.drills)
        yield "grader cases passed", sum(case.passed for case in self.cases)

    def changes_since(self, old: "Benchmark") -> list[Change]:
        """Compare with earlier results. An engine or golden set that only one of the two measured is no change."""
        now = dict(self.figures())
        return [
            Change(figure=figure, before=before, after=now.get(figure))
            for figure, before in old.figures()
            if now.get(figure) != before and (figure in now or ": " not in figure)
        ]


def read_benchmark(path: Path) -> Benchmark:
    try:
        return Benchmark.model_validate(read_json(path))
    except InputFileError as problem:
        raise UsageError(str(problem)) from None
    except ValidationError:
        raise UsageError(f"{path} is not the output of `satirescout benchmark --json`") from None
