"""Finds the few lines of a dump that may belong to some subreddits, without splitting or parsing the rest."""

import re
from collections.abc import Iterable, Iterator

from stringzilla import find

from satirescout.core.files import limits

_KEY = b'"subreddit"'


class LineTooLong(ValueError):
    pass


class LinePrefilter:
    """A candidate is not yet a match: a crosspost names another subreddit inside."""

    def __init__(self, subreddits: Iterable[str]) -> None:
        names = b"|".join(re.escape(name.encode()) for name in subreddits)
        self._names_one = re.compile(rb'"subreddit"\s*:\s*"(?i:%s)"' % names).match
        self._unfinished = bytearray()

    @property
    def last_line(self) -> bytes:
        """What follows the last line end: a row with none of its own, or a torn one."""
        return bytes(self._unfinished)

    def filter(self, chunk: bytes) -> Iterator[bytes]:
        first_end = chunk.find(b"\n")
        if first_end < 0:
            self._unfinished += chunk
            if len(self._unfinished) > limits.MAX_LINE_BYTES:
                raise LineTooLong
            return
        # Only the line that spans two chunks is copied.
        joined = bytes(self._unfinished) + chunk[:first_end]
        yield from self.candidates(joined, 0, len(joined))
        last_end = chunk.rfind(b"\n")
        yield from self.candidates(chunk, first_end + 1, last_end)
        self._unfinished = bytearray(chunk[last_end + 1 :])

    def candidates(self, lines: bytes, position: int, end: int) -> Iterator[bytes]:
        names_one = self._names_one
        # stringzilla's search is three times as fast as bytes.find or a regular expression here.
        while position < end and (position := find(lines, _KEY, position, end)) >= 0:
            if names_one(lines, position, end):
                line_end = lines.find(b"\n", position, end)
                line_end = end if line_end < 0 else line_end
                yield lines[lines.rfind(b"\n", 0, position) + 1 : line_end]
                position = line_end
            position += 1
