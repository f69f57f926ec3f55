"""Show the progress of indexing for search: a bar on a terminal, and a line now and then in a log."""

from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

from satirescout.cli.display.terminal import error_console
from satirescout.cli.output import say
from satirescout.library.library import Library

_FIRST_LINE_AFTER, _LOG_INTERVAL = 2.0, 15.0


@contextmanager
def indexing_progress(library: Library) -> Iterator[None]:
    """Say nothing unless something is indexed meanwhile."""
    console, due = error_console(), monotonic() + _FIRST_LINE_AFTER
    columns = (TextColumn("{task.description}"), BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    bar = Progress(
        *columns, console=console, transient=True, redirect_stdout=False, speed_estimate_period=120
    )
    task = bar.add_task("")

    def show(step: str, done: int, total: int) -> None:
        nonlocal due
        if console.is_terminal:
            bar.update(task, description=f"Indexing by {step}", completed=done, total=total)
            bar.start()
            if done == total:
                bar.stop()
                bar.reset(task)
        elif monotonic() >= due:
            due = monotonic() + _LOG_INTERVAL
            say(f"Indexing by {step}: {done:,} of {total:,} stories", "dim")

    earlier, library.on_indexing = library.on_indexing, show
    try:
        yield
    finally:
        library.on_indexing = earlier
        if bar.live.is_started:
            bar.stop()
