"""Read rows from JSON, JSONL, CSV, an Excel workbook or plain lines, whichever a file holds."""

import csv
import io
import re
import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

from satirescout.core.files import limits
from satirescout.core.files.json import BadRow, Form, json_values, sniff
from satirescout.core.files.read import (
    FilePath,
    InputFileError,
    TruncatedFileError,
    join_document,
    peek,
    read_chunks,
    too_large,
)

T = TypeVar("T")

_GAP = re.compile(r"[\s_\-\ufeff\u200b]+")
# "Post Title" is the title.
_PREFIX = re.compile(r"^(?:post|story|article|submission)(?=(?:title|headline|text|body)$)")
_LINES_TO_SNIFF = 20
_MOST_NAME_WORDS = 4
# For a table of one column, whose commas are text.
_NO_DELIMITER = "\x1f"
# Excel's sep=; line, and the fence around a table that was copied from a chat.
_NOT_A_ROW = re.compile(r'(?:"?sep=."?[,;]*|```\w*)\s*')
# The comma of a sentence or of a large number.
_PROSE_MARK = re.compile(r"[,;]['\"’”]?(?: |$)|(?<=\d),(?=\d{3}\b)")
_ENVELOPES = ("data", "rows", "records", "items", "results", "entries", "examples", "cases", "samples")


@dataclass(frozen=True, slots=True)
class Row:
    """`number` is a line, or a place in an array, counted from 1."""

    number: int
    fields: dict[str, Any]


class _Columns:
    """Match the wanted column names in any case and spacing."""

    def __init__(self, wanted: Sequence[str]) -> None:
        self.wanted = {_GAP.sub("", name).casefold(): name for name in wanted}

    def find(self, name: str) -> str | None:
        letters = _GAP.sub("", name).casefold()
        return self.wanted.get(letters) or self.wanted.get(_PREFIX.sub("", letters))

    def spell(self, name: str) -> str:
        """Give a wanted name as it was asked for, and any other in snake case."""
        return self.find(name) or _GAP.sub("_", name.strip().casefold()) if self.wanted else name


def read_rows(
    path: FilePath, columns: Sequence[str] = (), *, plain: str | None = None, held: bool = False
) -> Iterator[Row | BadRow]:
    """Yield each row of a file, or of standard input for "-".

    Any one of `columns` marks a header row. With `plain`, a bare line or JSON string is a row that has
    that one column. A caller that keeps every row says `held`, and the file is then limited as a document.
    Raises InputFileError, or TruncatedFileError after the rows that could be read.
    """
    wanted = _Columns([*columns, plain] if columns and plain else columns)
    head, chunks = peek(_limited(path, read_chunks(path)) if held else read_chunks(path), 4)
    if b"".join(head).startswith(b"PK\x03\x04"):
        rows = _text_rows(
            path, _workbook_lines(path, join_document(path, chunks), wanted), wanted, plain, True
        )
    else:
        form, lines = sniff(path, chunks)
        if form in ("json", "jsonl"):
            rows = _json_rows(path, form, lines, wanted, plain)
        else:
            is_table = bool({".csv", ".tsv"} & {suffix.lower() for suffix in Path(path).suffixes[-2:]})
            rows = _text_rows(path, lines, wanted, plain, is_table)
    for count, row in enumerate(rows):
        if held and count == limits.MAX_HELD_ROWS:
            raise InputFileError(path, f"has more than {limits.MAX_HELD_ROWS:,} rows, which is the limit")
        yield row


def _limited(path: FilePath, chunks: Iterable[bytes]) -> Iterator[bytes]:
    size = 0
    for chunk in chunks:
        if (size := size + len(chunk)) > limits.MAX_DOCUMENT_BYTES:
            raise too_large(path, limits.MAX_DOCUMENT_BYTES)
        yield chunk


def _json_rows(
    path: FilePath, form: Form, lines: Iterable[bytes], columns: _Columns, plain: str | None
) -> Iterator[Row | BadRow]:
    count = 0
    for line, content in json_values(path, form, lines):
        if form == "json" and isinstance(content, dict):
            content = _unwrap(content, columns)
        for value in content if isinstance(content, list) else [content]:
            count += 1
            number = line if form == "jsonl" else count
            if isinstance(value, dict):
                # A key that is spelled as wanted wins over another spelling of it.
                exact = {name: value[name] for name in columns.wanted.values() if name in value}
                yield Row(number, {columns.spell(key): each for key, each in value.items()} | exact)
            elif isinstance(value, str) and plain:
                yield Row(number, {plain: value})
            else:
                yield value if isinstance(value, BadRow) else BadRow(number, "it is not a JSON object")


def _unwrap(document: dict[str, Any], columns: _Columns) -> Any:
    """Return the array that an object only wraps. A record that has an array of its own stays whole."""
    for name, array in document.items():
        if isinstance(array, list) and (len(document) == 1 or (array and isinstance(array[0], dict))):
            is_no_record = columns.wanted and not any(columns.find(key) for key in document if key != name)
            if len(document) == 1 or name.casefold() in _ENVELOPES or is_no_record:
                return array
    return document


def _workbook_lines(path: FilePath, content: bytes, columns: _Columns) -> Iterator[bytes]:
    """Yield each row as CSV, of the open sheet or else the first that names a wanted column."""
    import zipfile

    import openpyxl

    try:
        unpacked = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).infolist())
        if unpacked > limits.MAX_DOCUMENT_BYTES:
            raise too_large(path, limits.MAX_DOCUMENT_BYTES)
        with warnings.catch_warnings(action="ignore"):  # Of styles and extensions that it leaves out.
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        named = (
            sheet
            for sheet in (book.active, *book.worksheets)
            for cells in sheet.iter_rows(max_row=_LINES_TO_SNIFF, values_only=True)
            if any(columns.find(str(cell)) for cell in cells)
        )
        sheet = next(named, book.active)
        sheet.reset_dimensions()
        for cells in sheet.iter_rows(values_only=True):
            csv.writer(line := io.StringIO()).writerow(cells)
            yield line.getvalue().encode()
    except InputFileError:
        raise
    except Exception:  # Its zip and XML readers each have errors of their own.
        raise InputFileError(
            path, "is a zip archive or an Office file, but no whole .xlsx workbook"
        ) from None


def _text_rows(
    path: FilePath, raw: Iterator[bytes], columns: _Columns, plain: str | None, is_table: bool
) -> Iterator[Row | BadRow]:
    head, raw = peek(raw, limits.MEBIBYTE)
    top = list(
        islice(((at, line) for at, line in _lines(path, head) if line.strip(",;\t\n ")), _LINES_TO_SNIFF)
    )
    lines = _lines(path, raw)
    if header := _header(top, columns, may_be_prose=bool(plain) and not is_table):
        return _table_rows(path, islice(lines, header - 1, None), columns)
    parted = [(at, line) for at, line in top if re.search("[,;\t]", _PROSE_MARK.sub("", line.strip()))]
    if top and (is_table or len(parted) >= max(2, len(top) - 2, len(top) / 2 + 0.5)):
        at, line = (parted or top)[0]
        if not columns.wanted:
            return _table_rows(path, islice(lines, at - 1, None), columns)
        found = ", ".join(repr(name[:40]) for name in _cells(line)[:12])
        wanted = " or ".join(columns.wanted.values())
        raise InputFileError(path, f"has no column named {wanted}: its columns are {found}")
    if not plain:
        named = f" with a column named {' or '.join(columns.wanted.values())}" if columns.wanted else ""
        raise InputFileError(path, f"is not JSON, JSONL or a table{named}")
    if all(re.fullmatch(r'"(?:[^"\\]|\\.)*+"\s*', line) for _, line in top):
        return _json_rows(path, "jsonl", raw, columns, plain)
    return (Row(number, {plain: line.strip()}) for number, line in lines if line.strip())


def _lines(path: FilePath, lines: Iterable[bytes]) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(lines, 1):
        if len(line) > limits.MAX_ROW_BYTES:
            limit = limits.in_words(limits.MAX_ROW_BYTES)
            raise InputFileError(path, f"has a row that is too long: line {number} is over {limit}")
        text = line.decode().rstrip("\r\n")
        yield number, "\n" if _NOT_A_ROW.fullmatch(text) else f"{text}\n"


def _delimiter(line: str) -> str:
    with suppress(csv.Error):
        return csv.Sniffer().sniff(line[:1000], ",;\t").delimiter
    return _NO_DELIMITER


def _cells(line: str) -> list[str]:
    cells = next(csv.reader([line[:100_000]], delimiter=_delimiter(line), skipinitialspace=True), [])
    return [cell.strip() for cell in cells if cell.strip()]


def _header(top: list[tuple[int, str]], columns: _Columns, *, may_be_prose: bool) -> int | None:
    """Find the line that names the most wanted columns. A title may stand above it, but no other header."""
    ranked = []
    for index, (number, line) in enumerate(top):
        cells = _cells(line)
        above = top[index - 1][1] if index and top[index - 1][0] == number - 1 else ""
        is_a_value = len(_cells(_PROSE_MARK.sub("", above))) >= len(cells)
        is_prose = any(len(cell.split()) > _MOST_NAME_WORDS for cell in cells) and _PROSE_MARK.search(line)
        if (wanted := len(set(map(columns.find, cells)) - {None})) and not (
            (is_a_value and (len(cells) > 1 or may_be_prose)) or (is_prose and may_be_prose)
        ):
            adjoins_a_row = index + 1 < len(top) and top[index + 1][0] == number + 1
            ranked.append((wanted, adjoins_a_row and len(cells) > 1, -number))
    return -max(ranked)[2] if ranked else None


def _table_rows(
    path: FilePath, lines: Iterator[tuple[int, str]], columns: _Columns
) -> Iterator[Row | BadRow]:
    """`lines` starts at the header."""
    _, header = next(lines)
    delimiter = _delimiter(header)
    csv.field_size_limit(max(csv.field_size_limit(), limits.MAX_ROW_BYTES))
    titles = [cell.strip() for cell in next(csv.reader([header], delimiter=delimiter, skipinitialspace=True))]
    names = list(map(columns.spell, titles))
    for name, count in Counter(names).items():
        if name and count > 1 and (columns.find(name) or not columns.wanted):
            raise InputFileError(path, f"has {count} columns named {name!r}: keep one")
    taken: list[tuple[int, str]] = []

    def take(line: tuple[int, str]) -> str:
        taken.append(line)
        return line[1]

    reader = csv.reader(map(take, lines), delimiter=delimiter, strict=True, skipinitialspace=True)
    while True:
        taken.clear()
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error:
            if len(taken) > 1 or taken[0][1].count('"') % 2:
                cause = f"it opens a quotation mark that is not closed, and runs to line {taken[-1][0]}"
                yield BadRow(taken[0][0], cause)
                continue
            cells = taken[0][1].split(delimiter)  # Typed by hand, as in: "No," Says Moon
        cells = [cell.strip() for cell in cells]
        if any(cells[len(names) :]):
            cause = f"it has {len(cells)} cells under a header of {len(names)}"
            yield BadRow(taken[0][0], f"{cause}: put quotes around a cell that holds {delimiter!r}")
        elif any(cells) and cells != titles:  # The header stands again where two exports were joined.
            cells += [""] * (len(names) - len(cells))
            yield Row(taken[0][0], {name: cell for name, cell in zip(names, cells, strict=False) if name})


class Skipped:
    """Count the rows that gave nothing, for a command that goes on without them."""

    def __init__(self) -> None:
        self.count = 0
        self.first = ""

    def read(self, rows: Iterable[Row | BadRow], read: Callable[[dict[str, Any]], T]) -> Iterator[T]:
        """Yield what `read` makes of each row. It raises ValueError to skip one."""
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
