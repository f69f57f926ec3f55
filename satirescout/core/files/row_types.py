"""What the readers of tables yield. A `number` is a line, or a place in an array, counted from 1."""

from dataclasses import dataclass
from typing import Any

Line = tuple[int, str]


@dataclass(frozen=True, slots=True)
class Row:
    number: int
    fields: dict[str, Any]


@dataclass(frozen=True, slots=True)
class BadRow:
    """A row that could not be read. The rows after it still are."""

    number: int
    cause: str
