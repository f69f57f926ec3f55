"""Write a file atomically, and repair the end of one that is to be appended to."""

import codecs
import csv
import glob
import io
import json
import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from satirescout.core.errors import OutputError

_ABANDONED_AFTER = 86_400  # Seconds with no write.
_LONGEST_RECORD = 64 << 20
_STEP = 1 << 16


def describe_write_error(target: object, error: OSError) -> str:
    return f"cannot write {target}: {(error.strerror or str(error)).lower()}"


def check_writable(path: Path) -> None:
    """Raise OutputError unless the file can be written. The file is not touched."""
    if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
        raise OutputError(f"cannot write {path}: it is a folder")
    nearest = next(each for each in (path.absolute(), *path.absolute().parents) if os.path.lexists(each))
    if nearest != path.absolute() and not nearest.is_dir():
        raise OutputError(f"cannot write {path}: {nearest} is not a folder")
    if not os.access(nearest, os.W_OK):
        raise OutputError(f"cannot write {path}: permission denied")


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """Write a file atomically: it takes its place only once whole, and a failure leaves what was there."""
    check_writable(path)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and not path.is_file():
            with path.open("wb") as device:
                yield device
            return
        target = path.resolve()
        part = target.with_name(f".{target.name}.{os.getpid()}.part")
        _remove_abandoned_parts(target)
        try:
            with part.open("wb") as file:
                with suppress(OSError):
                    shutil.copymode(target, part)
                yield file
                file.flush()
                os.fsync(file.fileno())
            part.replace(target)
        finally:
            part.unlink(missing_ok=True)
    except OSError as error:
        raise OutputError(describe_write_error(path, error)) from None


def _remove_abandoned_parts(target: Path) -> None:
    """Remove the part files that a killed run left."""
    with suppress(OSError):
        for part in target.parent.glob(f".{glob.escape(target.name)}.[0-9]*.part"):
            if _has_ended(part.suffixes[-2][1:]) or time.time() - part.stat().st_mtime > _ABANDONED_AFTER:
                part.unlink()


def _has_ended(process_id: str) -> bool:
    try:
        if os.name == "posix":  # On Windows, this would kill it.
            os.kill(int(process_id), 0)
    except (OSError, ValueError, OverflowError) as error:
        return isinstance(error, ProcessLookupError)
    return False


def write_whole(path: Path, content: bytes) -> None:
    with replacing(path) as file:
        file.write(content)


@contextmanager
def _editing(path: Path) -> Iterator[IO[bytes]]:
    try:
        with path.open("r+b") as file:
            yield file
    except OSError as error:
        raise OutputError(describe_write_error(path, error)) from None


def repair_last_line(path: Path) -> None:
    """Cut off a JSONL record that a crash tore, or end a whole one."""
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
    """Do the same for CSV, where a row may span lines. Only a file that opens as ours do is ever cut."""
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
        json.loads(line)
    except (ValueError, RecursionError):
        return False
    return True
