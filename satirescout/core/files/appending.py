"""Readies a file to be appended to: a record that a crash tore is cut off, and a whole one is ended."""

import codecs
import csv
import io
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from satirescout.core.errors import OutputError
from satirescout.core.files.json_values import parse_json
from satirescout.core.files.writing import describe_write_error

_LONGEST_RECORD = 64 << 20
_STEP = 1 << 16


@contextmanager
def _editing(path: Path) -> Iterator[IO[bytes]]:
    try:
        with path.open("r+b") as file:
            yield file
    except OSError as error:
        raise OutputError(describe_write_error(path, error)) from None


def repair_last_line(path: Path) -> None:
    """For JSONL."""
    with _editing(path) as file:
        end = start = file.seek(0, os.SEEK_END)
        while start and end - start < _LONGEST_RECORD:
            step = min(start, _STEP)
            start = file.seek(start - step)
            if (newline := file.read(step).rfind(b"\n")) >= 0:
                start += newline + 1
                break
        file.seek(start)
        last = file.read()
        if last.startswith(b"{") and not _is_json(last):
            file.truncate(start)
        elif last:
            file.write(b"\n")


def repair_last_row(path: Path) -> None:
    """For CSV, where a row may span lines. Only a file that opens as ours do is ever cut."""
    with _editing(path) as file:
        header = file.readline(_STEP)
        whole = file.seek(0)
        quotes = 0
        while line := file.readline(_STEP):
            quotes += line.count(b'"')
            if line.endswith(b"\n") and not quotes % 2:
                whole = file.tell()
        file.seek(whole)
        last = file.read(_LONGEST_RECORD)
        if not last:
            return
        is_ours = header.startswith(codecs.BOM_UTF8) and len(last) < _LONGEST_RECORD
        if is_ours and (not whole or quotes % 2 or _count_cells(last) < _count_cells(header)):
            file.truncate(whole)
        elif not last.endswith(b"\n"):
            file.seek(0, os.SEEK_END)
            file.write(b"\n" if last.endswith(b"\r") else b"\r\n")


def header_of(path: Path) -> list[str]:
    with path.open("rb") as file:
        line = file.readline(_STEP).decode("utf-8-sig", "replace")
    return next(csv.reader(io.StringIO(line, newline="")), [])


def _count_cells(row: bytes) -> int:
    return 1 + sum(unquoted.count(b",") for unquoted in row.split(b'"')[::2])


def _is_json(line: bytes) -> bool:
    try:
        parse_json(line)
    except ValueError:
        return False
    return True
