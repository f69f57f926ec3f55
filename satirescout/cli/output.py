"""Write a command's result to a file atomically, or to standard output as UTF-8 whatever the locale."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from satirescout.cli.display.terminal import error_console, plain
from satirescout.core.errors import OutputError
from satirescout.core.files.sanitize import json_bytes, without_controls
from satirescout.core.files.write import describe_write_error, replacing


@contextmanager
def destination(path: Path | None, spare: Path | str | None = None) -> Iterator[IO[bytes]]:
    """`spare` is what the result is made from, and must not be replaced by it."""
    if path is not None and str(path) != "-":
        if spare and path.resolve() == Path(spare).resolve():
            raise OutputError(f"cannot write {path}: it is the file being read")
        with replacing(path) as file:
            yield file
        return
    if sys.stdout is None:
        raise OutputError("cannot write to standard output: it is closed")
    try:
        # Not sys.stdout.buffer: unbuffered, it writes in part without an error; buffered, it fails again at exit.
        with open(sys.stdout.fileno(), "wb", closefd=False) as stream:
            yield stream
    except BrokenPipeError:
        raise
    except OSError as error:
        raise OutputError(describe_write_error("to standard output", error)) from None


def emit(content: bytes, path: Path | None = None, spare: Path | str | None = None) -> None:
    with destination(path, spare) as file:
        file.write(content)


@contextmanager
def json_lines(path: Path | None, spare: Path) -> Iterator[Callable[[object], object]]:
    with destination(path, spare) as file:
        yield lambda value: file.write(json_bytes(value))


def emit_lines(lines: Iterable[str]) -> None:
    """Print text for a person to read. Scraped text can neither start a line nor control the terminal."""
    safe = (" ".join(without_controls(line).splitlines()) for line in lines)
    emit("".join(f"{line}\n" for line in safe).encode(errors="replace"))


def emit_json(value: object, path: Path | None = None) -> None:
    emit(json_bytes(value, indent=2), path)


def say(message: str, style: str = "") -> None:
    """Print a message on standard error."""
    error_console().print(plain(message, style))
