"""Print a file's grade."""

from typing import Any

from rich.console import Console
from rich.table import Table

from satirescout.cli.display.terminal import plain
from satirescout.records import Grade
from satirescout.rubrics.grading import LEAST_COVERAGE, target_met
from satirescout.rubrics.model import Rubric
from satirescout.rubrics.satire.gap import split_gap
from satirescout.rubrics.satire.points import five_point


def show_grade(console: Console, grade: Grade, records: int, rubric: Rubric[Any]) -> None:
    console.print(plain(f"{grade.rubric} rubric, {records} record{'' if records == 1 else 's'}", "dim"))
    met = target_met(grade, rubric)
    verdict = f"target {rubric.target:g} {'met' if met else 'not met'}, coverage {grade.coverage:.0%}"
    headline = "No grade" if grade.total is None else f"Grade {grade.total:g} ({grade.letter})"
    console.print(plain(f"{headline}, {verdict}", "bold green" if met else "bold yellow"))
    if gap := split_gap(grade):
        console.print(plain(gap.explanation))
    if grade.coverage < LEAST_COVERAGE:
        advice = "--reference and --har add evidence"
        console.print(
            plain(f"The target, and any gate, needs a coverage of {LEAST_COVERAGE:.0%}; {advice}.", "dim")
        )
    console.print()
    console.print(_dimensions(rubric, grade))
    if rubric.reference_scores:
        console.print(
            plain("Industry and elite are the rubric's reference scores: stated, not measured.", "dim")
        )
    if rubric.milestones:
        total = grade.total or 0
        steps = ", ".join(
            f"{each:.1f} {'reached' if total >= each else 'not reached'}" for each in rubric.milestones
        )
        console.print(plain(f"Milestones: {steps}.", "dim"))
    _show_findings(console, grade)
    if rubric.checklist:
        console.print()
        console.print(plain("Only a person can check (not scored)", "bold"))
    for check in rubric.checklist:
        console.print(plain(f"  [ ] {check}"))


def _dimensions(rubric: Rubric[Any], grade: Grade) -> Table:
    table, stated = Table("dimension", box=None, header_style="dim", pad_edge=False), rubric.reference_scores
    for heading in ("weight", "score", "of", *(("five-point", "industry", "elite") if stated else ())):
        table.add_column(heading, justify="right")
    rows = [(each.name, each.weight, grade.dimensions[each.name], each.points) for each in rubric.dimensions]
    rows.append(("total", 1, grade.total, rubric.factor * rubric.dimensions[0].points))
    for name, weight, score, most in rows:
        cells = [name, f"{weight:.0%}", "not scored" if score is None else f"{score:.2f}", f"{most:g}"]
        if stated:
            cells += ["-" if score is None else f"{five_point(score)}/5", *map("{:.1f}".format, stated[name])]
        table.add_row(*cells, style="bold" if name == "total" else "")
    return table


def _show_findings(console: Console, grade: Grade) -> None:
    """The grader has already merged equal causes and put the costliest first."""
    console.print()
    console.print(plain("Findings, worst first" if grade.findings else "No findings", "bold"))
    for finding in grade.findings:
        console.print(plain(f"  {finding.dimension}/{finding.check}: ", "cyan") + plain(finding.message))
