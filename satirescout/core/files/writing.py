"""Writing files whole or not at all, with failures in plain words."""

import glob
import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from satirescout.core.errors import OutputError

_ABANDONED_AFTER = 86_400  # Seconds with no write.


def describe_write_error(target: object, error: OSError) -> str:
    return f"cannot write {target}: {(error.strerror or str(error)).lower()}"


def check_writable(path: Path) -> None:
    """Finds out without touching the file."""
    if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
        raise OutputError(f"cannot write {path}: it is a folder")
    nearest = next(each for each in (path.absolute(), *path.absolute().parents) if os.path.lexists(each))
    if nearest != path.absolute() and not nearest.is_dir():
        raise OutputError(f"cannot write {path}: {nearest} is not a folder")
    if not os.access(nearest, os.W_OK):
        raise OutputError(f"cannot write {path}: permission denied")


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """The file takes its place only once it is whole: a failure leaves what was there before."""
    check_writable(path)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and not path.is_file():
            with path.open("wb") as device:
                yield device
            return
        target = path.resolve()
        partial = target.with_name(f".{target.name}.{os.getpid()}.part")
        _remove_abandoned(target)
        try:
            with partial.open("wb") as file:
                with suppress(OSError):
                    shutil.copymode(target, partial)
                yield file
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise OutputError(describe_write_error(path, error)) from None


def _remove_abandoned(target: Path) -> None:
    """Those that a killed run left."""
    with suppress(OSError):
        for partial in target.parent.glob(f".{glob.escape(target.name)}.[0-9]*.part"):
            if time.time() - partial.stat().st_mtime > _ABANDONED_AFTER:
                partial.unlink()


def write_whole(path: Path, content: bytes) -> None:
    with replacing(path) as file:
        file.write(content)
