"""Run slow work, such as a language model's, in background threads, so that no request waits for it."""

import logging
import threading
from collections.abc import Callable, Hashable
from typing import NamedTuple

from satirescout.core.errors import SatireScoutError

logger = logging.getLogger(__name__)


class JobStates(NamedTuple):
    running: frozenset[Hashable]
    failures: dict[Hashable, str]


class Jobs:
    """A job stores its own result. Only its state is kept here, and that goes when the board stops."""

    def __init__(self, at_once: int) -> None:
        self._slots = threading.Semaphore(at_once)
        self._lock = threading.Lock()
        self._running: set[Hashable] = set()
        self._failures: dict[Hashable, str] = {}

    def start(self, name: Hashable, work: Callable[[], str | None]) -> None:
        """`work` returns the cause of its failure, or None. A job that is running is not started twice."""
        with self._lock:
            if name in self._running:
                return
            self._running.add(name)
            self._failures.pop(name, None)
        threading.Thread(target=self._run, args=(name, work), daemon=True).start()

    def snapshot(self) -> JobStates:
        """Take this before reading what jobs store, or one that ends in between would show no result."""
        with self._lock:
            return JobStates(frozenset(self._running), dict(self._failures))

    def _run(self, name: Hashable, work: Callable[[], str | None]) -> None:
        try:
            with self._slots:
                failure = work()
        except SatireScoutError as error:
            failure = str(error)
        except Exception as error:
            # Its message may quote a story.
            failure = f"an unexpected {type(error).__name__}"
            logger.error("A background job failed with %s", failure)
        with self._lock:
            self._running.remove(name)
            if failure:
                self._failures[name] = failure
