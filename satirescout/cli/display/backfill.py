"""Show a backfill's progress by bytes, and print its summary."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

from rich.filesize import decimal
from rich.progress import BarColumn, DownloadColumn, Progress, TimeRemainingColumn, TransferSpeedColumn

from satirescout.backfill.run import Backfill
from satirescout.cli.display.terminal import duration, error_console, kept_and_dropped, plain, show_error
from satirescout.core.errors import ExitStatus
from satirescout.records.run import drop_counts

_FIRST_LINE_AFTER, _LOG_INTERVAL = 1.0, 15.0


def show_backfill(run: Backfill) -> None:
    for source in run.sources:
        if source.state == "partly_read":
            show_error(f"partly read: {source.reason}")
        elif source.status == "failed":
            show_error(source.reason)
    if run.status == ExitStatus.FAILED:
        return
    console, dumps = error_console(), len(run.tasks)
    if run.absent:
        names = ", ".join(f"r/{name}" for name in run.absent)
        console.print(plain(f"No post of {names} was found: check the spelling, and the months.", "yellow"))
    drops = drop_counts(run.counts)
    console.print(plain(f"{kept_and_dropped(run.kept, drops)}, from {dumps} dump{'s' * (dumps != 1)}."))


@contextmanager
def byte_progress(total: int) -> Iterator[Callable[[int], None]]:
    """Show progress as a bar on a terminal, and as a line now and then in a log."""
    console = error_console()
    if console.is_terminal:
        columns = (BarColumn(), DownloadColumn(), TransferSpeedColumn(), TimeRemainingColumn())
        # With no thread of its own, as worker processes are forked meanwhile.
        with Progress(
            *columns, console=console, transient=True, auto_refresh=False, redirect_stdout=False
        ) as bar:
            task = bar.add_task("", total=total or None)
            yield _throttled(lambda done, _: bar.update(task, completed=done, refresh=True), 0.2, 0.2)
        return

    def log(done: int, seconds: float) -> None:
        left = f", about {duration(seconds * (total - done) / done)} left" if 0 < done < total else ""
        console.print(plain(f"{decimal(done)} of {decimal(total)} read{left}", "dim"))

    yield _throttled(log, _FIRST_LINE_AFTER, _LOG_INTERVAL)


def _throttled(
    show: Callable[[int, float], None], first_after: float, interval: float
) -> Callable[[int], None]:
    started, done = monotonic(), 0
    due = started + first_after

    def advance(size: int) -> None:
        nonlocal done, due
        done += size
        if (now := monotonic()) >= due:
            due = now + interval
            show(done, now - started)

    return advance
