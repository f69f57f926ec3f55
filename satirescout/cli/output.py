"""Where a command's result goes: a file written whole, or standard output as UTF-8 whatever the locale."""

import json
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from satirescout.errors import OutputError
from satirescout.files.writing import describe_write_error, replacing

# json.dumps leaves these raw; a terminal obeys the first range, and many readers end a line at the rest.
_UNSAFE = re.compile("[\x7f-\x9f\u2028\u2029\ud800-\udfff]")


def json_bytes(value: object, indent: int | None = None) -> bytes:
    text = json.dumps(value, ensure_ascii=False, indent=indent)
    return _UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", text).encode() + b"\n"


@contextmanager
def destination(path: Path | None) -> Iterator[IO[bytes]]:
    if path is not None and str(path) != "-":
        with replacing(path) as file:
            yield file
        return
    try:
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
    except BrokenPipeError:
        raise
    except OSError as error:
        raise OutputError(describe_write_error("to standard output", error)) from None


def emit(content: bytes, path: Path | None = None) -> None:
    with destination(path) as file:
        file.write(content)


@contextmanager
def json_lines(path: Path | None) -> Iterator[Callable[[object], object]]:
    with destination(path) as file:
        yield lambda value: file.write(json_bytes(value))
