"""`satirescout backfill`: load stories from Reddit dumps."""

from pathlib import Path
from typing import Annotated

import typer

from satirescout.cli.interrupts import stopped_with
from satirescout.cli.options import Json, format_of
from satirescout.core.errors import ExitStatus, UsageError


@stopped_with("stopped; the same command goes on from the dumps that are done")
def backfill(
    dumps: Annotated[
        list[str], typer.Argument(metavar="DUMP...", help="Paths or fsspec URLs: .zst, .gz or plain.")
    ],
    subreddit: Annotated[list[str], typer.Option(help="One or more, comma-separated or repeated.")],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Replaced; - is standard output.")
    ] = None,
    since: Annotated[str | None, typer.Option(metavar="DATE", help="Posts made at or after this.")] = None,
    until: Annotated[str | None, typer.Option(metavar="DATE", help="Posts made before this.")] = None,
    min_score: Annotated[int, typer.Option(help="The lowest score kept.")] = 0,
    include_nsfw: Annotated[bool, typer.Option("--include-nsfw", help="Keep posts marked as adult.")] = False,
    workers: Annotated[int | None, typer.Option(min=1, help="Processes; all cores by default.")] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask cluster.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Run Reddit dumps through the same pipelines as a crawl. After a crash, the same command goes on."""
    from contextlib import nullcontext

    from satirescout.backfill.dumps import is_url
    from satirescout.backfill.job import BackfillArguments
    from satirescout.backfill.merge import FORMATS
    from satirescout.backfill.run import resumable_run
    from satirescout.cli.display.backfill import byte_progress, show_backfill
    from satirescout.cli.output import destination, emit_json, say
    from satirescout.core.config import Config

    config, request = (
        Config.load(),
        BackfillArguments(tuple(subreddit), min_score, not include_nsfw, since, until),
    )
    request.selection_at(config.now())
    if config.fail_under:
        say(
            "SATIRESCOUT_FAIL_UNDER does not apply to a backfill: use `grade --fail-under` on its output.",
            "yellow",
        )
    names = list(dict.fromkeys(dump if is_url(dump) else str(Path(dump).absolute()) for dump in dumps))
    if output is None and config.library_location is None and not as_json:
        output = Path("-")
    with resumable_run(names, request, config) as run:
        if output and str(output) != "-":
            _check_output(output, names, run.library.database.name if run.library else None)
        if run.results:
            say(f"Resuming: {len(run.results)} of {len(names)} dumps are already done.")
        with byte_progress(sum(task.size for task in run.left)) as advance:
            run.process_dumps(workers, scheduler, advance)
        if run.status != ExitStatus.FAILED:
            with destination(output) if output else nullcontext() as file:
                run.write(file, format_of(None, output, False, FORMATS))
            run.save()
    show_backfill(run)
    if config.stats_file:
        emit_json(run.stats(), config.stats_file)
    if as_json and str(output) != "-":
        emit_json(run.stats())
    raise typer.Exit(run.status)


def _check_output(output: Path, dumps: list[str], library: str | None) -> None:
    """Fail before the hours of work, not after."""
    from satirescout.core.files.write import check_writable

    check_writable(output)
    if output.resolve() in (Path(dump).resolve() for dump in dumps):
        raise UsageError(f"-o {output} is one of the dumps")
    if library and output.resolve() == Path(library).resolve():
        raise UsageError(f"-o {output} is the library")
