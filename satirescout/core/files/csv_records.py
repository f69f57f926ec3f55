"""Lines split into cells, so that one stray quotation mark cannot swallow the rows after it."""

import csv
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from satirescout.core.files import limits
from satirescout.core.files.row_types import Line


@dataclass(frozen=True, slots=True)
class Record:
    number: int
    last_number: int
    cells: list[str]
    unclosed: bool = False

    @property
    def filled(self) -> list[str]:
        return [cell.strip() for cell in self.cells if cell.strip()]


class _Feed:
    """Remembers the lines of the record in hand, so that they can be read again."""

    def __init__(self, lines: Iterable[Line]) -> None:
        self._lines = iter(lines)
        self.again: deque[Line] = deque()
        self.taken: list[Line] = []
        self.size = 0
        self.ran_out = False
        self.one_line_only = False

    def __iter__(self) -> "_Feed":
        return self

    def __next__(self) -> str:
        self.ran_out = True
        if self.taken and (self.one_line_only or self.size > limits.MAX_ROW_BYTES):
            raise StopIteration
        line = self.again.popleft() if self.again else next(self._lines)
        self.size = len(line[1]) + 1 + (self.size if self.taken else 0)
        self.taken.append(line)
        self.ran_out = False
        return f"{line[1]}\n"


def split_records(lines: Iterable[Line], delimiter: str) -> Iterator[Record]:
    """Blank rows are left out."""
    csv.field_size_limit(max(csv.field_size_limit(), 2 * limits.MAX_ROW_BYTES))
    feed = _Feed(lines)
    reader = csv.reader(feed, delimiter=delimiter, strict=True, skipinitialspace=True)
    while True:
        feed.taken = []
        try:
            cells = next(reader)
            record = Record(feed.taken[0][0], feed.taken[-1][0], cells)
        except StopIteration:
            return
        except csv.Error:
            (number, text), *rest = feed.taken
            record = Record(number, number, text.split(delimiter), unclosed=feed.ran_out or bool(rest))
            feed.again.extendleft(reversed(rest))
            # Reading to the end again for each later row would take quadratic time.
            feed.one_line_only |= feed.ran_out
        if record.filled:
            yield record
