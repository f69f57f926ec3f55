"""The one reader of users' tables. It tells JSONL, JSON, CSV and plain lines apart by their content."""

import os
import re
import shutil
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

from satirescout.core.files import limits
from satirescout.core.files.columns import Columns
from satirescout.core.files.csv_rows import Header, Sheet, rows_of_table
from satirescout.core.files.documents import too_large
from satirescout.core.files.json_rows import is_json_document, is_json_lines, rows_of_document, rows_of_lines
from satirescout.core.files.lines import read_byte_lines
from satirescout.core.files.problems import FilePath, InputFileError, TruncatedFileError, ending_in
from satirescout.core.files.row_types import BadRow, Line, Row

_STANDARD_INPUT = "standard input"
_HEAD_LINES = 200
_MOST_HEAD_LINES = 100_000
_JSON_START = re.compile(rb"\s*+[\[{]")
# What a table copied out of a chat or a README is wrapped in.
_FENCE = re.compile(r"```\w*\s*")
_MOST_NAMES_SHOWN = 12


def read_rows(
    path: FilePath, columns: Sequence[str] = (), *, plain: str | None = None, held: bool = False
) -> Iterator[Row | BadRow]:
    """Each row of a file, or of standard input for "-". Only a JSON document is held in memory whole.

    Any one of `columns` marks a header row. They match in any case and spacing, and the other names then
    come in snake case. With `plain`, a bare line or JSON string is a row that has that one column.
    A caller that keeps every row says `held`, and the file is then limited as a document is.
    Raises FileProblem, or CutShort after the rows that could be read.
    """
    wanted = Columns([*columns, plain] if columns and plain else columns)
    if os.fspath(path) == "-":
        return _read_standard_input(wanted, plain, held)
    return _read(path, wanted, plain, held)


def _read_standard_input(columns: Columns, plain: str | None, held: bool) -> Iterator[Row | BadRow]:
    """By way of a file, so that a pipe gets the same decompression, decoding and limits."""
    if sys.stdin is None:
        raise InputFileError(_STANDARD_INPUT, "is closed")
    try:
        with TemporaryDirectory() as folder:
            copy = Path(folder, "input")
            with copy.open("wb") as file:
                shutil.copyfileobj(sys.stdin.buffer, file)
            yield from _read(copy, columns, plain, held)
    except InputFileError as problem:
        raise type(problem)(_STANDARD_INPUT, problem.cause) from None
    except OSError as error:
        raise InputFileError(_STANDARD_INPUT, f"cannot be read: {error.strerror or error}") from None


def _read(path: FilePath, columns: Columns, plain: str | None, held: bool) -> Iterator[Row | BadRow]:
    lines = read_byte_lines(path)
    for count, row in enumerate(_rows(path, _as_a_document(path, lines) if held else lines, columns, plain)):
        if held and count == limits.MAX_HELD_ROWS:
            raise InputFileError(path, f"has more than {limits.MAX_HELD_ROWS:,} rows, which is the limit")
        yield row


def _as_a_document(path: FilePath, lines: Iterable[bytes]) -> Iterator[bytes]:
    size = 0
    for line in lines:
        size += len(line)
        if size > limits.MAX_DOCUMENT_BYTES:
            raise too_large(path, limits.MAX_DOCUMENT_BYTES)
        yield line


def _rows(
    path: FilePath, raw: Iterator[bytes], columns: Columns, plain: str | None
) -> Iterator[Row | BadRow]:
    head, raw = _peek(raw)
    # Only a document has so long a line, and it is not parsed once more just to see that.
    if any(len(line) > limits.MAX_RECORD_BYTES and _JSON_START.match(line) for line in head):
        yield from rows_of_document(path, raw, columns, plain)
        return
    texts = [text for _, text in _numbered(path, head, limits.MAX_RECORD_BYTES) if text.strip()]
    if not texts:
        is_all = len(head) <= _MOST_HEAD_LINES
        raise InputFileError(
            path, "is empty" if is_all else f"starts with over {_MOST_HEAD_LINES:,} blank lines"
        )
    endings = {suffix.lower() for suffix in Path(path).suffixes[-2:]}
    by_line = is_json_lines(texts)
    if not by_line and is_json_document(texts):
        yield from rows_of_document(path, raw, columns, plain)
        return
    lines = _numbered(path, raw, limits.MAX_RECORD_BYTES if by_line else limits.MAX_ROW_BYTES)
    # A table of one quoted column is also a file of JSON strings.
    if not by_line or not any(text.lstrip().startswith("{") for text in texts):
        top = list(_numbered(path, head, limits.MAX_ROW_BYTES))
        sheet = Sheet(top, named_as_table=bool(endings & {".csv", ".tsv"}))
        if header := _header(path, sheet, columns, plain):
            yield from rows_of_table(path, lines, header, columns)
            return
    if by_line:
        yield from rows_of_lines(lines, columns, plain)
    elif plain:
        yield from (Row(number, {plain: text.strip()}) for number, text in lines if text.strip())
    else:
        named = f" with a column named {_either(columns)}" if columns.wanted else ""
        raise InputFileError(path, f"is not JSON, JSONL or a table{named}")


def _header(path: FilePath, sheet: Sheet, columns: Columns, plain: str | None) -> Header | None:
    if not columns.wanted:
        return sheet.any_header()
    if header := sheet.header_with(columns, may_be_prose=plain is not None):
        return header
    if other := sheet.any_header():
        found = ", ".join(repr(name[:40]) for name in other.record.filled[:_MOST_NAMES_SHOWN])
        raise InputFileError(path, f"has no column named {_either(columns)}: its columns are {found}")
    return None


def _either(columns: Columns) -> str:
    return " or ".join(columns.wanted)


def _peek(lines: Iterator[bytes]) -> tuple[list[bytes], Iterator[bytes]]:
    """The first lines, and then all the lines from the start."""
    head: list[bytes] = []
    filled = size = 0
    try:
        for line in lines:
            head.append(line)
            filled += not line.isspace()
            size += len(line)
            if (
                filled >= _HEAD_LINES
                or (filled > 1 and size > limits.MEBIBYTE)
                or len(head) > _MOST_HEAD_LINES
            ):
                break
    except TruncatedFileError as problem:
        if not filled:
            raise
        return head, chain(head, ending_in(problem))
    return head, chain(head, lines)


def _numbered(path: FilePath, lines: Iterable[bytes], limit: int) -> Iterator[Line]:
    for number, line in enumerate(lines, 1):
        if len(line) > limit:
            raise InputFileError(
                path, f"has a row that is too long: line {number} is over {limits.in_words(limit)}"
            )
        text = line.decode().rstrip("\r\n")
        yield number, "" if _FENCE.fullmatch(text) else text
