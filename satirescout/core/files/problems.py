"""Why a file could not be read, in one line."""

import os
from collections.abc import Iterator

from satirescout.core.errors import SatireScoutError

FilePath = str | os.PathLike[str]


class InputFileError(SatireScoutError):
    """`cause` finishes a sentence that starts with the file's name."""

    def __init__(self, path: FilePath, cause: str) -> None:
        super().__init__(path, cause)
        self.path = os.fspath(path)
        self.cause = cause

    def __str__(self) -> str:
        name = self.path if self.path and self.path.isprintable() else repr(self.path)
        return f"{name} {self.cause}"


class TruncatedFileError(InputFileError):
    """The file ends early or is damaged part of the way in. All that came before has been yielded."""


def ending_in(problem: InputFileError) -> Iterator[bytes]:
    """The rest of a stream whose damage was met while sniffing: it is raised after what was read is used."""
    yield from ()
    raise problem
