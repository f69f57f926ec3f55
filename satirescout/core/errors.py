"""Define the errors that a user can fix, and their exit statuses. Each is shown as one line."""

from collections.abc import Iterable
from difflib import get_close_matches
from enum import IntEnum


class ExitStatus(IntEnum):
    """When several apply, the lowest of 1 to 4 wins."""

    OK = 0
    FAILED = 1
    USAGE = 2
    PARTIAL = 3
    UNDER_TARGET = 4


class SatireScoutError(Exception):
    """Its message names the cause and, where there is one, the way out."""

    exit_status = ExitStatus.FAILED


class UsageError(SatireScoutError):
    """A bad argument or setting."""

    exit_status = ExitStatus.USAGE


class OutputError(SatireScoutError):
    """A result could not be written."""


class LibraryError(SatireScoutError):
    """The database could not be opened, read or written."""


class ModelError(SatireScoutError):
    """A bundled model is missing or damaged."""


def suggest(word: str, choices: Iterable[str]) -> str:
    """Name the nearest valid choice, for an error message."""
    choices = list(choices)
    nearest = get_close_matches(word.lower(), choices, n=1, cutoff=0.5)
    listed = f"choose from {', '.join(choices)}"
    return f"did you mean {nearest[0]}? Or {listed}" if nearest else listed
