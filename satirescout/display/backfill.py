"""A backfill's progress by bytes, and its summary."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

from rich.filesize import decimal
from rich.progress import BarColumn, DownloadColumn, Progress, TimeRemainingColumn, TransferSpeedColumn

from satirescout.display.terminal import duration, error_console, plain

_FIRST_LINE_AFTER, _LOG_INTERVAL = 1.0, 15.0


@contextmanager
def byte_progress(total: int) -> Iterator[Callable[[int], None]]:
    """A bar on a terminal; a line now and then in a log."""
    console = error_console()
    if console.is_terminal:
        columns = (BarColumn(), DownloadColumn(), TransferSpeedColumn(), TimeRemainingColumn())
        # With no thread of its own, as worker processes are forked meanwhile.
        with Progress(
            *columns, console=console, transient=True, auto_refresh=False, redirect_stdout=False
        ) as bar:
            task = bar.add_task("", total=total or None)
            yield _paced(lambda done, _: bar.update(task, completed=done, refresh=True), 0.2, 0.2)
        return

    def log(done: int, seconds: float) -> None:
        left = f", about {duration(seconds * (total - done) / done)} left" if 0 < done < total else ""
        console.print(plain(f"{decimal(done)} of {decimal(total)} read{left}", "dim"))

    yield _paced(log, _FIRST_LINE_AFTER, _LOG_INTERVAL)


def _paced(show: Callable[[int, float], None], first_after: float, interval: float) -> Callable[[int], None]:
    started, done = monotonic(), 0
    due = started + first_after

    def advance(size: int) -> None:
        nonlocal done, due
        done += size
        if (now := monotonic()) >= due:
            due = now + interval
            show(done, now - started)

    return advance
