"""Process dumps in a pool of local processes, one dump a process."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import FIRST_COMPLETED, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from typing import Any

from satirescout.backfill.checkpoints import Task
from satirescout.backfill.job import DumpResult, Job
from satirescout.backfill.worker import process_to_file
from satirescout.core.errors import SatireScoutError

Finished = Generator[tuple[Task, DumpResult], None, None]
_LOOK_INTERVAL = 0.5
_MOST_WORKERS = 61 if sys.platform == "win32" else sys.maxsize  # Its pool can wait on no more.

_bytes_read: Any = None


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _join_pool(bytes_read: Any) -> None:
    global _bytes_read
    _bytes_read = bytes_read
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)

    def leave_with_parent() -> None:
        # After `kill -9` of the command, a worker would otherwise go on for hours.
        parent = multiprocessing.parent_process()
        while parent and parent.is_alive() and os.getppid() == first_parent:
            parent.join(_LOOK_INTERVAL)
        os._exit(1)

    first_parent = os.getppid()
    threading.Thread(target=leave_with_parent, daemon=True).start()


def _count_bytes(place: int, size: int) -> None:
    _bytes_read[place] += size


def _process_in_pool(job: Job, task: Task, place: int) -> DumpResult:
    return process_to_file(job, task.dump, task.part, partial(_count_bytes, place))


def on_cores(job: Job, tasks: Sequence[Task], workers: int, advance: Callable[[int], None]) -> Finished:
    workers = min(workers, len(tasks), _MOST_WORKERS)
    if workers <= 1:
        yield from ((task, process_to_file(job, task.dump, task.part, advance)) for task in tasks)
        return
    bytes_read, told = multiprocessing.Array("q", len(tasks), lock=False), 0
    pool = ProcessPoolExecutor(workers, initializer=_join_pool, initargs=(bytes_read,))
    try:
        # Largest first, so that no core is left with a big one at the end.
        largest_first = sorted(tasks, key=lambda task: -task.size)
        waiting = {
            pool.submit(_process_in_pool, job, task, place): task for place, task in enumerate(largest_first)
        }
        while waiting:
            done, _ = wait(waiting, _LOOK_INTERVAL, FIRST_COMPLETED)
            total = sum(bytes_read)
            advance(total - told)
            told = total
            for future in done:
                yield waiting.pop(future), future.result()
    except BaseException as error:
        for child in multiprocessing.active_children():
            child.kill()
        if isinstance(error, BrokenProcessPool):
            cause = "a worker died, perhaps for want of memory (a dump's window takes up to 2 GiB)"
            raise SatireScoutError(f"{cause}; run the same command with fewer --workers to go on") from None
        raise
    finally:
        pool.shutdown(cancel_futures=True)
