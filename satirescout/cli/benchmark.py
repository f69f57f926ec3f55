"""`satirescout benchmark`: grade the whole system offline."""

from pathlib import Path
from typing import Annotated, get_args

import typer

from satirescout.cli.options import Json
from satirescout.core.errors import ExitStatus, UsageError


def benchmark(
    engine: Annotated[
        list[str] | None,
        typer.Option(metavar="semantic|llm", help="Put this engine beside the built-in one."),
    ] = None,
    golden: Annotated[
        Path | None, typer.Option(help="Your own labelled satire, in place of the bundled sets.")
    ] = None,
    compare: Annotated[Path | None, typer.Option(metavar="OLD.json", help="Fail on a regression.")] = None,
    as_json: Json = False,
) -> None:
    """Show the engines' measured accuracy, and grade the whole system offline."""
    from rich.console import Console

    from satirescout.cli.display.benchmark import show_benchmark
    from satirescout.cli.output import emit_json, say
    from satirescout.core.config import Config
    from satirescout.core.errors import suggest
    from satirescout.evaluation.benchmark import run_benchmark
    from satirescout.evaluation.golden import read_golden
    from satirescout.evaluation.results import read_benchmark
    from satirescout.records.satire import Engine
    from satirescout.rubrics.grading import LEAST_COVERAGE, passes_gate

    config = Config.load()
    named = [name.strip().lower() for names in engine or [config.engine] for name in names.split(",")]
    for name in named:
        if name not in get_args(Engine):
            raise UsageError(f"unknown engine {name!r}: {suggest(name, get_args(Engine))}")
    old = read_benchmark(compare) if compare else None
    result = run_benchmark(
        config, list(dict.fromkeys(["builtin", *named])), read_golden(golden) if golden else None
    )
    result.changes = result.changes_since(old) if old else None
    if as_json:
        emit_json(result.model_dump(mode="json"))
    else:
        show_benchmark(Console(markup=False, highlight=False, emoji=False, soft_wrap=True), result)
    failures = [f"{change.figure} fell" for change in result.changes or () if change.is_regression]
    failures += [f"the planted fault {fault.name} was missed" for fault in result.drills if not fault.caught]
    failures += [f"the grader case {case.id} failed" for case in result.cases if not case.passed]
    failures += [
        f"{name} is under {floor:g}, or its coverage under {LEAST_COVERAGE:.0%}"
        for name, rubric in result.rubrics.items()
        if (floor := config.floor_for(name)) is not None and not passes_gate(rubric, floor)
    ]
    if failures:
        say(f"Failed: {'; '.join(failures)}.", "red")
        raise typer.Exit(ExitStatus.UNDER_TARGET)
