"""`satirescout backfill`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from satirescout.cli.options import Json, format_of
from satirescout.errors import ExitStatus, SatireScoutError, UsageError

if TYPE_CHECKING:
    from satirescout.backfill.job import Job, Yield
    from satirescout.backfill.workshop import Task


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
    """Mine Reddit dumps through the same pipelines as a crawl. After a crash, the same command goes on."""
    from contextlib import ExitStack, nullcontext
    from uuid import uuid4

    from satirescout.backfill.dumps import is_url
    from satirescout.backfill.gathering import FORMATS, save_to, write_feed
    from satirescout.backfill.job import Request
    from satirescout.backfill.workshop import workshop_for
    from satirescout.cli.output import destination
    from satirescout.config import Config
    from satirescout.files.writing import check_writable

    config, request = Config.load(), Request(tuple(subreddit), min_score, not include_nsfw, since, until)
    request.selection_at(config.now())
    names = list(dict.fromkeys(dump if is_url(dump) else str(Path(dump).absolute()) for dump in dumps))
    if output is None and config.library_location is None and not as_json:
        output = Path("-")
    if output and str(output) != "-":
        check_writable(output)
        if str(output.resolve()) in (str(Path(name).resolve()) for name in names):
            raise UsageError(f"-o {output} is one of the dumps")
    with ExitStack() as stack:
        library = None
        if config.library_location:
            from satirescout.library.library import Library

            library = stack.enter_context(Library.required(config))
        key = library.memory.pseudonym_key() if library else None
        workshop = stack.enter_context(
            workshop_for([names, request, key, config.fixed_now, output and output.absolute()])
        )
        job, tasks = workshop.job(request, config.now(), key), [workshop.task(name) for name in names]
        results = _mine_all(job, tasks, workers, scheduler)
        parts, kept = [task.part for task in tasks], 0
        if any(result.was_read for result in results.values()):
            with destination(output) if output else nullcontext() as file:
                kept = write_feed(parts, file, format_of(None, output, False, FORMATS))
            if library:
                save_to(library, parts, uuid4().hex)
        workshop.clear()
    raise typer.Exit(_conclude(results, kept, config.stats_file, as_json and str(output) != "-"))


def _mine_all(
    job: "Job", tasks: list["Task"], workers: int | None, scheduler: str | None
) -> dict[str, "Yield"]:
    import signal

    from satirescout.backfill.cluster import on_cluster
    from satirescout.backfill.cores import on_cores, usable_cores
    from satirescout.cli.output import say
    from satirescout.display.backfill import byte_progress

    results = {task.dump: result for task in tasks if (result := task.finished())}
    if results:
        say(f"Resuming: {len(results)} of {len(tasks)} dumps are already done.")
    left = [task for task in tasks if task.dump not in results]
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with byte_progress(sum(task.size for task in left)) as advance:
            if scheduler and left:
                finished = on_cluster(job, left, scheduler, advance)
            else:
                finished = on_cores(job, left, workers or usable_cores(), advance)
            for task, result in finished:
                task.finish(result)
                results[task.dump] = result
    except KeyboardInterrupt:
        raise SatireScoutError(
            f"stopped after {len(results)} of {len(tasks)} dumps; the same command goes on"
        ) from None
    return {task.dump: results[task.dump] for task in tasks}


def _conclude(results: dict[str, "Yield"], kept: int, stats_file: Path | None, as_json: bool) -> ExitStatus:
    from collections import Counter

    from satirescout.cli.output import emit_json, say
    from satirescout.display.terminal import kept_and_dropped, show_error

    counts = sum((result.counts for result in results.values()), Counter())
    counts += Counter({"dropped/duplicate": sum(result.kept for result in results.values()) - kept})
    stats: dict[str, Any] = {"item_scraped_count": kept, **counts}
    for dump, result in results.items():
        stats[f"source/{dump}/status"] = "failed" if result.problem else "ok"
        stats[f"source/{dump}/reason"] = result.problem or "read"
        if result.problem:
            show_error(result.problem)
    for path in [stats_file] * bool(stats_file) + [None] * as_json:
        emit_json(stats, path)
    if not any(result.was_read for result in results.values()):
        return ExitStatus.FAILED
    drops = {
        name.removeprefix("dropped/"): count for name, count in counts.items() if name.startswith("dropped/")
    }
    say(f"{kept_and_dropped(kept, drops)}, from {len(results)} dump{'s' * (len(results) != 1)}.")
    return ExitStatus.PARTIAL if any(result.problem for result in results.values()) else ExitStatus.OK
