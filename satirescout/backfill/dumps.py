"""Read the posts of some subreddits from one dump, named by path or by fsspec URL."""

import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from itertools import accumulate
from pathlib import Path
from typing import IO, Any

from satirescout.backfill.prefilter import candidate_lines
from satirescout.core.errors import UsageError
from satirescout.core.files import (
    InputFileError,
    TruncatedFileError,
    json_or_none,
    limits,
    read_chunks,
)
from satirescout.core.files.read import as_utf8, open_file, peek
from satirescout.core.json_values import as_text, dig
from satirescout.records import RedditPost
from satirescout.sources.exchange import ParseFailure, Refusal
from satirescout.sources.reddit.saved import read_saved
from satirescout.sources.reddit.saved_json import comments_only, posts_in

Posts = Iterator[RedditPost | ParseFailure]
NEEDS_CLUSTER_EXTRA = 'needs the cluster extra: pip install ".[cluster]"'

_HEAD_BYTES = 1 << 16
_GATHERED_BYTES = 1 << 19
_LINES_TO_SNIFF = 1000
_NOT_A_DUMP = "is not a dump of posts, one JSON object a line"


def is_url(dump: str) -> bool:
    return "://" in dump


def _file_system(url: str) -> tuple[Any, str]:
    try:
        from fsspec.core import url_to_fs
    except ImportError:
        raise UsageError(f"a dump named by URL {NEEDS_CLUSTER_EXTRA}") from None
    try:
        system, path = url_to_fs(url)
    except (ValueError, ImportError) as error:
        raise UsageError(f"{url}: {error}") from None
    return system, path


def version_of(dump: str) -> tuple[int, str]:
    """Return its size, and what tells it from a changed copy. A dump that only a worker can see has neither."""
    try:
        if not is_url(dump):
            status = Path(dump).stat()
            return status.st_size, str(status.st_mtime_ns)
        system, path = _file_system(dump)
        info = system.info(path)
    except UsageError:
        raise
    except Exception:  # Each file system has errors of its own; opening the dump will name the cause.
        return 0, ""
    return info.get("size") or 0, str(info.get("mtime") or info.get("ETag") or "")


class _Counted(io.RawIOBase):
    def __init__(self, file: IO[bytes], advance: Callable[[int], None]) -> None:
        self._file, self._advance = file, advance

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._file.read(len(buffer))
        buffer[: len(data)] = data
        self._advance(len(data))
        return len(data)


@contextmanager
def _opened(dump: str, advance: Callable[[int], None]) -> Iterator[io.BufferedReader]:
    if is_url(dump):
        system, path = _file_system(dump)
        try:
            file = system.open(path, "rb")
        except FileNotFoundError:
            raise InputFileError(dump, "does not exist") from None
        except Exception as error:
            raise InputFileError(dump, f"cannot be read: {error or type(error).__name__}") from None
    else:
        file = open_file(dump)
    with file:
        yield io.BufferedReader(_Counted(file, advance), 1 << 20)


def read_dump(
    dump: str,
    subreddits: tuple[str, ...],
    now: datetime,
    advance: Callable[[int], None],
    count_lines: Callable[[int], None],
) -> Posts:
    """Yield the posts that may be of these subreddits. `advance` is told of the bytes as stored.

    Raises TruncatedFileError after all that could be read.
    """
    with _opened(dump, advance) as file:
        head, chunks = peek(as_utf8(dump, read_chunks(dump, file)), _HEAD_BYTES)
        rows = _first_rows(b"".join(head))
        if any({"title", "subreddit"} <= set(row) for row in rows):
            for line in _gathered(candidate_lines(dump, chunks, subreddits, count_lines)):
                yield from _posts_on(line, subreddits, now)
            return
        # Any other saved form is opened again and read as a crawl reads it, which also names what is wrong.
        is_file = not is_url(dump) and Path(dump).is_file()
        if not is_file or _is_over_the_limit(chunks):
            if any({"body", "subreddit"} <= set(row) for row in rows):
                raise comments_only()
            limit = limits.in_words(limits.MAX_DOCUMENT_BYTES)
            raise InputFileError(
                dump, f"{_NOT_A_DUMP}; other forms are read only from a file of up to {limit}"
            )
    yield from read_saved(dump, now)


def _gathered(lines: Iterator[bytes]) -> Iterator[bytes]:
    """Yield the lines in runs, since unpacking between two pushes the parser out of the processor's cache."""
    run, size = list[bytes](), 0
    try:
        for line in lines:
            run.append(line)
            if (size := size + len(line)) >= _GATHERED_BYTES:
                yield from run
                run, size = [], 0
    except Exception:
        yield from run
        raise
    yield from run


def _is_over_the_limit(chunks: Iterator[bytes]) -> bool:
    with suppress(TruncatedFileError):
        return any(size > limits.MAX_DOCUMENT_BYTES for size in accumulate(map(len, chunks)))
    return False


def _value(line: bytes) -> Any:
    return json_or_none(line) if len(line) <= limits.MAX_RECORD_BYTES else None


def _first_rows(head: bytes) -> list[dict[str, Any]]:
    """Parse the rows that have a line to themselves, out of Reddit's `data` wrapper if they are in one."""
    head = head.lstrip(b"\xef\xbb\xbf \r\n")
    lines = [] if head.startswith(b"[") else head.split(b"\n", _LINES_TO_SNIFF)[:_LINES_TO_SNIFF]
    rows = [value.get("data", value) for value in map(_value, lines) if isinstance(value, dict)]
    return [row for row in rows if isinstance(row, dict)]


def _posts_on(line: bytes, subreddits: tuple[str, ...], now: datetime) -> Posts:
    value = _value(line)
    # A crosspost only names the subreddit inside, and is not worth building.
    if (name := as_text(dig(value, "subreddit"))) and name.lower() not in subreddits:
        return
    try:
        yield from [ParseFailure("a line is not valid JSON")] if value is None else posts_in(value, now)
    except Refusal as refusal:
        yield ParseFailure(refusal.cause)
