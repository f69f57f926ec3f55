"""The rows of a file that gave nothing, for a command that goes on without them."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from satirescout.core.files.problems import TruncatedFileError
from satirescout.core.files.row_types import BadRow, Row

T = TypeVar("T")


class Skipped:
    def __init__(self) -> None:
        self.count = 0
        self.first = ""

    def sift(self, rows: Iterable[Row | BadRow], read: Callable[[dict[str, Any]], T]) -> Iterator[T]:
        """What `read` makes of each row. It raises ValueError to skip one."""
        try:
            for row in rows:
                try:
                    if isinstance(row, BadRow):
                        raise ValueError(row.cause)
                    yield read(row.fields)
                except ValueError as error:
                    self._add(f"row {row.number}: {error}")
        except TruncatedFileError as problem:
            self._add(f"its end, as the file {problem.cause}")

    def _add(self, cause: str) -> None:
        self.count += 1
        self.first = self.first or cause

    @property
    def in_brackets(self) -> str:
        return f" ({self.first})" if self.count else ""

    def __str__(self) -> str:
        return f"skipped {self.count} of its rows; the first is {self.first}"
