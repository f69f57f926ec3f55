"""The posts of some subreddits in one dump, named by path or by fsspec URL."""

import codecs
import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from itertools import chain
from pathlib import Path
from typing import IO, Any

from satirescout.backfill.sieve import LineTooLong, Sieve
from satirescout.errors import UsageError
from satirescout.files import CutShort, FileProblem, parse_json
from satirescout.files.compression import open_file, stream_chunks
from satirescout.files.problems import ending_in
from satirescout.records import RedditPost
from satirescout.sources.exchange import Broken
from satirescout.sources.reddit.saved import post_from_row, read_saved

Posts = Iterator[RedditPost | Broken]
NEEDS_CLUSTER_EXTRA = 'needs the cluster extra: pip install ".[cluster]"'

_HEAD_BYTES = 1 << 16
_LINES_TO_SNIFF = 20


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
    """Its size, and what tells it from a changed copy. A dump that only a worker can see has neither."""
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
            raise FileProblem(dump, "does not exist") from None
        except Exception as error:
            raise FileProblem(dump, f"cannot be read: {error or type(error).__name__}") from None
    else:
        file = open_file(dump)
    with file:
        yield io.BufferedReader(_Counted(file, advance), 1 << 20)


def read_dump(dump: str, subreddits: tuple[str, ...], now: datetime, advance: Callable[[int], None]) -> Posts:
    """Raises CutShort after all that could be read. `advance` is told of the bytes as stored."""
    with _opened(dump, advance) as file:
        chunks = stream_chunks(file, dump)
        head = b""
        try:
            while len(head) < _HEAD_BYTES and (chunk := next(chunks, b"")):
                head += chunk
        except CutShort as cut:
            chunks = ending_in(cut)
        head = head.removeprefix(codecs.BOM_UTF8)
        if _is_a_row_a_line(head):
            yield from _sifted(dump, chain([head], chunks), subreddits, now)
            return
    if is_url(dump):
        raise FileProblem(dump, "is not a dump of posts, one JSON object a line")
    # Any other saved form is read as a crawl reads it, which also names what is wrong with it.
    for post in read_saved(dump, now):
        if isinstance(post, Broken) or post.source.subreddit.lower() in subreddits:
            yield post


def _row(line: bytes) -> dict[str, Any] | None:
    try:
        row = parse_json(line)
    except ValueError:
        return None
    return row if isinstance(row, dict) else None


def _is_a_row_a_line(head: bytes) -> bool:
    rows = map(_row, head.split(b"\n", _LINES_TO_SNIFF)[:_LINES_TO_SNIFF])
    return not head.lstrip().startswith(b"[") and any(
        row and {"title", "subreddit"} <= set(row) for row in rows
    )


def _sifted(dump: str, chunks: Iterator[bytes], subreddits: tuple[str, ...], now: datetime) -> Posts:
    def confirmed(lines: Iterator[bytes]) -> Posts:
        for row in map(_row, lines):
            if row is None:
                yield Broken("a line is not a JSON object")
            elif str(row.get("subreddit")).lower() in subreddits:
                yield post_from_row(row, "file", now)

    sieve = Sieve(subreddits)
    try:
        for chunk in chunks:
            yield from confirmed(sieve.sift(chunk))
    except LineTooLong:
        raise CutShort(dump, "has a line that is too long") from None
    last = sieve.last_line
    if last.strip() and _row(last) is None:
        raise CutShort(dump, "is cut short: it ends in the middle of a line")
    yield from confirmed(sieve.candidates(last, 0, len(last)))
