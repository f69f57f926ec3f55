"""Report Ctrl-C and SIGTERM in one line, for a command that runs no reactor."""

import os
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

from satirescout.core.errors import SatireScoutError

# Seconds. `timeout` and the like signal both the process and its group, and the second must not cut the clean-up.
_SAME_STOP = 1.0


@contextmanager
def interruptible() -> Iterator[None]:
    """Either signal raises KeyboardInterrupt, even in a background job, which starts with Ctrl-C ignored."""
    process, last = os.getpid(), float("-inf")

    def stop(*_: object) -> None:
        nonlocal last
        # A worker inherits this until it sets its own.
        if os.getpid() == process and monotonic() - last > _SAME_STOP:
            last = monotonic()
            raise KeyboardInterrupt

    stops = [signal.SIGINT, signal.SIGTERM] if threading.current_thread() is threading.main_thread() else []
    earlier = {each: signal.signal(each, stop) for each in stops}
    try:
        yield
    finally:
        for each, handler in earlier.items():
            signal.signal(each, handler)


@contextmanager
def stopped_with(message: str) -> Iterator[None]:
    try:
        with interruptible():
            yield
    except KeyboardInterrupt:
        raise SatireScoutError(message) from None
