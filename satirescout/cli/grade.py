"""`satirescout grade`: grade a file of records against a rubric."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from satirescout.cli.options import Json
from satirescout.core.errors import ExitStatus, OutputError, UsageError

if TYPE_CHECKING:
    from satirescout.evaluation.grade_file import GradedFile

_FLOOR = "SATIRESCOUT_FAIL_UNDER"


def grade(
    file: Annotated[Path, typer.Argument(help="Records as JSON or JSONL; - for standard input.")],
    rubric: Annotated[
        str | None,
        typer.Option(help="A kind of record, or a plug-in's rubric. Default: told from the records."),
    ] = None,
    reference: Annotated[Path | None, typer.Option(help="The right labels, as JSON, JSONL or CSV.")] = None,
    har: Annotated[Path | None, typer.Option(help="A recording of the crawl, to grade its traffic.")] = None,
    fail_under: Annotated[
        str | None, typer.Option(metavar="N|reddit=95,...", help="Exit with 4 when the total is lower.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Grade records from any scraper."""
    import io

    from rich.console import Console

    from satirescout.cli.display.grade import show_grade
    from satirescout.cli.display.terminal import show_error
    from satirescout.cli.output import emit, say
    from satirescout.core.config import Config
    from satirescout.evaluation.engine_cards import stored_cards
    from satirescout.evaluation.grade_file import grade_file
    from satirescout.rubrics.grading import LEAST_COVERAGE, passes_gate

    try:
        config = Config.load({_FLOOR: fail_under})
    except UsageError as error:
        raise UsageError(str(error).replace(_FLOOR, "--fail-under" if fail_under else _FLOOR)) from None
    run = partial(
        grade_file,
        file,
        config,
        rubric=rubric,
        reference=reference,
        har=har,
        cards=stored_cards(config),
    )
    if as_json:
        graded = _emit_with_items(run)
    else:
        graded = run()
        # Rendered first, so that a failure to write is reported like any other.
        text, coloured = io.StringIO(), Console().is_terminal
        console = Console(file=text, force_terminal=coloured, markup=False, emoji=False, soft_wrap=True)
        show_grade(console, graded.grade, graded.records, graded.rubric)
        emit(text.getvalue().encode(errors="replace"))
    for note in graded.notes:
        say(note)

    status = ExitStatus.OK
    floor = config.floor_for(graded.grade.rubric)
    if floor is None and config.fail_under:
        say(f"No lowest total is set for {graded.grade.rubric}, only for {', '.join(config.fail_under)}.")
    elif floor is not None and not passes_gate(graded.grade, floor):
        say(
            f"The total is under {floor:g}, or its coverage under {LEAST_COVERAGE:.0%}: the gate needs both.",
            "red",
        )
        status = ExitStatus.UNDER_TARGET
    if graded.cut_short:
        show_error(f"{graded.cut_short}; the rows before that were graded")
        status = ExitStatus.PARTIAL
    raise typer.Exit(status)


def _emit_with_items(run: Callable[..., "GradedFile"]) -> "GradedFile":
    """The records' grades wait in a file, as those of a large run would not fit in memory."""
    from tempfile import TemporaryFile

    from satirescout.cli.output import destination
    from satirescout.core.files.sanitize import json_bytes
    from satirescout.core.files.write import describe_write_error

    try:
        with TemporaryFile() as items:
            graded = run(take_item=lambda item: items.write(json_bytes(item.model_dump())))
            items.seek(0)
            with destination(None) as output:
                output.write(json_bytes(graded.grade.model_dump(), indent=2).removesuffix(b"\n}\n"))
                output.write(b',\n  "items": [')
                output.writelines(
                    b"," * bool(at) + b"\n    " + line.rstrip() for at, line in enumerate(items)
                )
                output.write(b"\n  ]\n}\n")
    except BrokenPipeError:
        raise
    except OSError as error:
        raise OutputError(describe_write_error("a temporary file", error)) from None
    return graded
