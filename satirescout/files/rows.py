"""The one reader of users' tables. It tells JSONL, JSON, CSV and plain lines apart by their content."""

import os
import re
import shutil
import sys
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

from satirescout.files import limits
from satirescout.files.columns import Columns
from satirescout.files.csv_rows import Header, Sheet, rows_of_table
from satirescout.files.json_rows import is_json_document, is_json_lines, rows_of_document, rows_of_lines
from satirescout.files.lines import read_lines
from satirescout.files.problems import CutShort, FilePath, FileProblem
from satirescout.files.row_types import BadRow, Line, Row

_STANDARD_INPUT = "standard input"
_HEAD_LINES = 200
# What a table copied out of a chat or a README is wrapped in.
_FENCE = re.compile(r"```\w*\s*")
_MOST_NAMES_SHOWN = 12


def read_rows(
    path: FilePath, columns: Sequence[str] = (), *, plain: str | None = None
) -> Iterator[Row | BadRow]:
    """Each row of a file, or of standard input for "-". Only a JSON document is held in memory whole.

    Any one of `columns` marks a header row. They match in any case and spacing, and the other names then
    come in snake case. With `plain`, a bare line or JSON string is a row that has that one column.
    Raises FileProblem, or CutShort after the rows that could be read.
    """
    wanted = Columns([*columns, plain] if columns and plain else columns)
    if os.fspath(path) == "-":
        return _read_standard_input(wanted, plain)
    return _read(path, wanted, plain)


def _read_standard_input(columns: Columns, plain: str | None) -> Iterator[Row | BadRow]:
    """By way of a file, so that a pipe gets the same decompression, decoding and limits."""
    if sys.stdin is None:
        raise FileProblem(_STANDARD_INPUT, "is closed")
    try:
        with TemporaryDirectory() as folder:
            copy = Path(folder, "input")
            with copy.open("wb") as file:
                shutil.copyfileobj(sys.stdin.buffer, file)
            yield from _read(copy, columns, plain)
    except FileProblem as problem:
        raise type(problem)(_STANDARD_INPUT, problem.cause) from None
    except OSError as error:
        raise FileProblem(_STANDARD_INPUT, f"cannot be read: {error.strerror or error}") from None


def _read(path: FilePath, columns: Columns, plain: str | None) -> Iterator[Row | BadRow]:
    head, lines = _peek(path)
    texts = [text for _, text in head if text.strip()]
    if not texts:
        raise FileProblem(path, "is empty")
    endings = {suffix.lower() for suffix in Path(path).suffixes[-2:]}
    by_line = is_json_lines(texts)
    if not by_line and is_json_document(texts):
        yield from rows_of_document(path, lines, columns, plain)
        return
    # A table of one quoted column is also a file of JSON strings.
    if not by_line or not any(text.lstrip().startswith("{") for text in texts):
        sheet = Sheet(head, named_as_table=bool(endings & {".csv", ".tsv"}))
        if header := _header(path, sheet, columns, plain):
            yield from rows_of_table(path, lines, header, columns)
            return
    if by_line:
        yield from rows_of_lines(lines, columns, plain)
    elif plain:
        yield from (Row(number, {plain: text.strip()}) for number, text in lines if text.strip())
    else:
        named = f" with a column named {_either(columns)}" if columns.wanted else ""
        raise FileProblem(path, f"is not JSON, JSONL or a table{named}")


def _header(path: FilePath, sheet: Sheet, columns: Columns, plain: str | None) -> Header | None:
    if not columns.wanted:
        return sheet.any_header()
    if header := sheet.header_with(columns, may_be_prose=plain is not None):
        return header
    if other := sheet.any_header():
        found = ", ".join(repr(name[:40]) for name in other.record.filled[:_MOST_NAMES_SHOWN])
        raise FileProblem(path, f"has no column named {_either(columns)}: its columns are {found}")
    return None


def _either(columns: Columns) -> str:
    return " or ".join(columns.wanted)


def _peek(path: FilePath) -> tuple[list[Line], Iterator[Line]]:
    """The first lines, and then all the lines from the start."""
    lines = enumerate(map(_unwrapped, read_lines(path)), 1)
    head: list[Line] = []
    filled = size = 0
    try:
        for line in lines:
            head.append(line)
            filled += bool(line[1].strip())
            size += len(line[1]) + 1
            if filled >= _HEAD_LINES or (filled != 1 and size > limits.MEBIBYTE):
                break
    except CutShort as problem:
        if not filled:
            raise
        return head, _then_raise(head, problem)
    return head, chain(head, lines)


def _unwrapped(line: str) -> str:
    # Files that were joined end to end have a byte-order mark at each seam.
    return "" if _FENCE.fullmatch(line) else line.lstrip("\ufeff")


def _then_raise(lines: list[Line], problem: CutShort) -> Iterator[Line]:
    yield from lines
    raise problem
