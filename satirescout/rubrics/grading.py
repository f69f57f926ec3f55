"""Grade a record, or a whole run, by a named rubric."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime
from types import MappingProxyType
from typing import Any, Protocol

from satirescout.analysis.model_cards import ModelCard
from satirescout.core import plugins
from satirescout.core.errors import UsageError
from satirescout.records import Finding, Grade
from satirescout.rubrics.context import Context
from satirescout.rubrics.custom import custom_rubric
from satirescout.rubrics.model import Fault, Rubric, RunFacts
from satirescout.rubrics.reddit import REDDIT
from satirescout.rubrics.satire import SATIRE
from satirescout.rubrics.scoring import Mark, assemble, mark
from satirescout.rubrics.story import STORY
from satirescout.rubrics.tally import PartTally
from satirescout.rubrics.trend import TREND

RUBRICS: Mapping[str, Rubric[Any]] = MappingProxyType(
    {each.name: each for each in (REDDIT, STORY, SATIRE, TREND)}
)
LEAST_COVERAGE = 0.8
_LEAST_READ = 0.5
_MOST_REMEMBERED = 256


def grade_record(
    rubric: str | Rubric[Any] | plugins.Rubric,
    record: object,
    reference: object = None,
    *,
    cards: Mapping[str, ModelCard | None] | None = None,
    now: datetime | None = None,
) -> Grade:
    """Grade any JSON value. `reference` is a record of the same shape that holds the right labels.

    `cards` take the place of the bundled ones, by name. `now` stands in for a missing `crawl_time`.
    """
    chosen = _resolve(rubric)
    return assemble(chosen, _mark_record(chosen, chosen.view(record, reference, Context(cards, now))), {})


def all_rubrics(plugin: plugins.Plugin) -> dict[str, Rubric[Any]]:
    """List the bundled rubrics and a team's own, by name."""
    if taken := [each.name for each in plugin.rubrics if each.name in RUBRICS]:
        raise UsageError(f"the plug-in rubric {taken[0]} has the name of a bundled one")
    return {**RUBRICS, **{each.name: custom_rubric(each) for each in plugin.rubrics}}


class Totalled(Protocol):
    @property
    def total(self) -> float | None: ...

    @property
    def coverage(self) -> float: ...


def passes_gate(grade: Totalled, floor: float) -> bool:
    """Apply a `fail-under` gate. A total that rests on too few checks passes none."""
    return grade.total is not None and grade.total >= floor and grade.coverage >= LEAST_COVERAGE


def target_met(grade: Grade, rubric: Rubric[Any] | plugins.Rubric | None = None) -> bool:
    """`rubric` is needed only for a team's own."""
    rubric = _resolve(rubric or grade.rubric)
    return passes_gate(grade, rubric.target) and grade.letter != rubric.worst_letter


@dataclass(slots=True)
class _Repeated:
    grade_fields: dict[str, Any]
    untallied: int = 0


class RunGrader:
    """Grades a run from running tallies. Show it an answer before the records that came from it."""

    def __init__(
        self,
        rubric: str | Rubric[Any] | plugins.Rubric,
        *,
        cards: Mapping[str, ModelCard | None] | None = None,
        now: datetime | None = None,
    ) -> None:
        self._rubric = _resolve(rubric)
        self._context = Context(cards, now)
        self._checks = self._rubric.run_checks()
        self._records = 0
        self._repeated: dict[tuple[tuple[str, Mark], ...], _Repeated] = {}
        dimensions = self._rubric.dimensions
        self._tallies = {part.name: PartTally(part) for each in dimensions for part in each.parts}

    def see_exchange(self, entry: object) -> None:
        """Take a HAR 1.2 entry."""
        self._checks.see_exchange(entry)

    def see_record(self, record: object, reference: object = None) -> Grade:
        """Tally a record, and return the grade that `grade_record` gives it."""
        view = self._rubric.view(record, reference, self._context)
        marks = _mark_record(self._rubric, view)
        self._records += 1
        self._checks.see_record(view)
        # Most records of a run earn the same few sets of marks. Each still gets a grade of its own.
        if repeated := self._repeated.get(key := tuple(marks.items())):
            repeated.untallied += 1
            return Grade(**repeated.grade_fields)
        grade = assemble(self._rubric, marks, {})
        if len(self._repeated) < _MOST_REMEMBERED:
            self._repeated[key] = _Repeated(grade.model_dump())
        self._tally(key, 1)
        return grade

    def finish(self, run: RunFacts | None = None) -> Grade:
        run = run or RunFacts()
        if not self._records:
            return self._empty(run)
        for key, repeated in self._repeated.items():
            self._tally(key, repeated.untallied)
            repeated.untallied = 0
        verdicts = self._checks.verdicts(run)
        marks: dict[str, Mark] = {}
        bands = self._checks.bands()
        for dimension in self._rubric.dimensions:
            banded: list[Fault] = []
            if (band := bands.get(dimension.name)) and band.score < dimension.points:
                banded.append(Fault(band.reason, dimension.points - band.score))
            for part in dimension.parts:
                of_run = mark(part, verdicts[part.name]) if part.name in verdicts else None
                if (result := self._tallies[part.name].close(self._records, of_run)) is not None:
                    marks[part.name] = result._replace(faults=[*banded, *result.faults])
                    banded = []
        grade = assemble(self._rubric, marks, {name: band.score for name, band in bands.items()})
        if grade.total is not None and run.share_read < _LEAST_READ:
            message = f"Only {run.share_read:.0%} of what was asked of the sources could be read"
            grade.findings.insert(0, Finding(dimension="run", check="sources", message=message))
            grade.letter = self._rubric.worst_letter
        return grade

    def _tally(self, marks: Iterable[tuple[str, Mark]], records: int) -> None:
        for name, result in marks:
            self._tallies[name].add(result, records)

    def _empty(self, run: RunFacts) -> Grade:
        grade = assemble(self._rubric, {}, {})
        drops = ", ".join(f"{count} {reason}" for reason, count in sorted(run.drops.items()) if count)
        message = "Not scored: the run has no records" + (f" (dropped: {drops})" if drops else "")
        grade.findings.append(Finding(dimension="run", check="records", message=message))
        return grade


def _resolve(rubric: str | Rubric[Any] | plugins.Rubric) -> Rubric[Any]:
    if isinstance(rubric, plugins.Rubric):
        return custom_rubric(rubric)
    if not isinstance(rubric, str):
        return rubric
    if rubric not in RUBRICS:
        raise ValueError(f"unknown rubric {rubric!r}: it is one of {', '.join(RUBRICS)}")
    return RUBRICS[rubric]


def _mark_record(rubric: Rubric[Any], view: object) -> dict[str, Mark]:
    return {
        part.name: result
        for dimension in rubric.dimensions
        for part in dimension.parts
        if part.check and (result := mark(part, part.check(view))) is not None
    }
