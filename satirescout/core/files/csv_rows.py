"""Rows from a spreadsheet's export: finds its delimiter and header, and tells it from plain lines."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from satirescout.core.files.columns import Columns
from satirescout.core.files.csv_records import Record, split_records
from satirescout.core.files.problems import FilePath, InputFileError
from satirescout.core.files.row_types import BadRow, Line, Row

_DELIMITERS = ",;\t"
# For a table of one column, whose commas are text.
_NO_DELIMITER = "\x1f"
_EXCEL_HINT = re.compile(r'"?sep=(.)"?[,;\t ]*', re.IGNORECASE)
_MOST_TITLE_ROWS = 20
_MOST_NAME_WORDS = 4
# The comma of a sentence or of a large number.
_PROSE_MARK = re.compile(r"[,;]['\"’”]?(?: |$)|(?<=\d),(?=\d{3}\b)")


@dataclass(frozen=True, slots=True)
class Header:
    record: Record
    delimiter: str


class Sheet:
    """The first lines of a file, under each delimiter that it may have."""

    def __init__(self, head: Sequence[Line], *, named_as_table: bool) -> None:
        lines = [line for line in head if line[1].strip()]
        hint = _EXCEL_HINT.fullmatch(lines[0][1]) if lines else None
        self._body = [line for line in head if not hint or line[0] > lines[0][0]]
        self._text = dict(head)
        self.is_declared = named_as_table or bool(hint)
        delimiters = hint[1] if hint and hint[1] not in '" ' else _DELIMITERS
        self._splits = {each: list(split_records(self._body, each)) for each in delimiters}

    def header_with(self, columns: Columns, *, may_be_prose: bool) -> Header | None:
        """The likeliest of the rows that name a wanted column."""
        best: tuple[tuple[bool, bool, int, int], Header] | None = None
        for delimiter, records in self._splits.items():
            for index, record in enumerate(records[:_MOST_TITLE_ROWS]):
                wanted = len({columns.spell(cell) for cell in record.filled if columns.wants(cell)})
                if not wanted or self._is_under_a_header(records, index, delimiter):
                    continue
                below = records[index + 1 :]
                fits = 2 * sum(len(each.cells) == len(record.cells) for each in below) >= len(below)
                if may_be_prose and not self.is_declared and self._is_prose(record, index, delimiter, fits):
                    continue
                rank = (fits and bool(below), len(record.filled) > 1, wanted, -record.number)
                if best is None or rank > best[0]:
                    best = rank, Header(record, delimiter if len(record.cells) > 1 else _NO_DELIMITER)
        return best[1] if best else None

    def any_header(self) -> Header | None:
        """The first full row of what is clearly a table, whatever its columns are called."""
        found: list[tuple[int, int, Header]] = []
        for delimiter, records in self._splits.items():
            widths = Counter(len(record.cells) for record in records if len(record.cells) > 1)
            if not widths:
                continue
            width = widths.most_common(1)[0][0]
            full = [record for record in records if len(record.cells) == width]
            first = next((record for record in full if len(record.filled) > 1), full[0])
            rows = len(records) - min(records.index(first), 3)
            parted = sum(self._is_parted(record, delimiter) for record in full)
            typed = len(full) == rows > 2 and all(cell.isidentifier() for cell in first.filled)
            if (self.is_declared and 2 * len(full) > rows) or typed or parted >= max(2, 0.8 * rows):
                found.append((len(full), width, Header(first, delimiter)))
        if found:
            return max(found, key=lambda each: each[:2])[2]
        only_column = next(split_records(self._body, _NO_DELIMITER), None)
        return Header(only_column, _NO_DELIMITER) if self.is_declared and only_column else None

    def _is_parted(self, record: Record, delimiter: str) -> bool:
        return delimiter in _PROSE_MARK.sub("", self._text[record.number])

    def _is_under_a_header(self, records: list[Record], index: int, delimiter: str) -> bool:
        """Then the wanted name is only a value in another table."""
        if not index:
            return False
        above, record = records[index - 1], records[index]
        adjoins = above.last_number + 1 == record.number
        return adjoins and len(above.filled) >= len(record.filled) > 1 and self._is_parted(above, delimiter)

    def _is_prose(self, record: Record, index: int, delimiter: str, fits: bool) -> bool:
        if len(record.cells) == 1:
            return index > 3 or (index > 0 and bool(self._text[record.number - 1].strip()))
        if self._is_parted(record, delimiter):
            return index > 0 and not fits
        return not fits or any(len(cell.split()) > _MOST_NAME_WORDS for cell in record.cells)


def rows_of_table(
    path: FilePath, lines: Iterable[Line], header: Header, columns: Columns
) -> Iterator[Row | BadRow]:
    names = [columns.spell(cell.strip()) for cell in header.record.cells]
    for name, count in Counter(names).items():
        if name and count > 1 and (columns.wants(name) or not columns.wanted):
            raise InputFileError(path, f"has {count} columns named {name!r}: keep one")
    below = (line for line in lines if line[0] > header.record.last_number)
    titles = [cell.strip() for cell in header.record.cells]
    for record in split_records(below, header.delimiter):
        cells = [cell.strip() for cell in record.cells]
        if cells == titles or _EXCEL_HINT.fullmatch(header.delimiter.join(cells)):
            continue  # The top again, where two exports were joined.
        if record.unclosed:
            yield BadRow(record.number, "it opens a quotation mark that is not closed")
        elif any(cells[len(names) :]):
            cause = f"it has {len(cells)} cells under a header of {len(names)}"
            yield BadRow(record.number, f"{cause}: put quotes around a cell that holds {header.delimiter!r}")
        else:
            cells += [""] * (len(names) - len(cells))
            yield Row(record.number, {name: cell for name, cell in zip(names, cells, strict=False) if name})
