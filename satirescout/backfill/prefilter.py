"""Find the few lines of a dump that may belong to some subreddits, without splitting or parsing the rest."""

import re
from collections.abc import Callable, Iterable, Iterator

from stringzilla import count, find

from satirescout.core.files import TruncatedFileError, limits

_KEY = b'"subreddit"'
_WHOLE_ENDINGS = (b"}", b"]")


def candidate_lines(
    dump: str, chunks: Iterable[bytes], subreddits: Iterable[str], count_lines: Callable[[int], None]
) -> Iterator[bytes]:
    """Yield the lines that name a subreddit, as a crosspost may, and those that are cut and so might have."""
    names = b"|".join(re.escape(name.encode()) for name in subreddits)
    names_one = re.compile(rb'"subreddit"\s*:\s*"(?i:%s)"' % names)

    def wanted(lines: bytes) -> Iterator[bytes]:
        for line in map(bytes.strip, lines.split(b"\n")):
            if line and (not line.endswith(_WHOLE_ENDINGS) or names_one.search(line)):
                yield line

    unfinished = bytearray()
    for chunk in chunks:
        if b"\n" not in chunk:
            unfinished += chunk
            if len(unfinished) > limits.MAX_LINE_BYTES:
                limit = limits.in_words(limits.MAX_LINE_BYTES)
                raise TruncatedFileError(dump, f"has a line that is too long: the limit is {limit}")
            continue
        block = bytes(unfinished) + chunk
        start, end = 0, block.rfind(b"\n") + 1
        unfinished = bytearray(block[end:])
        count_lines(lines := count(block, b"\n"))
        if lines != count(block, b"}\n"):
            yield from wanted(block[:end])
            continue
        # stringzilla's search is three times as fast as bytes.find or a regular expression here.
        while start < end and (start := find(block, _KEY, start, end)) >= 0:
            if names_one.match(block, start):
                line_start, start = block.rfind(b"\n", 0, start) + 1, block.find(b"\n", start)
                yield block[line_start:start]
            start += 1
    if unfinished.strip() and not unfinished.rstrip().endswith(_WHOLE_ENDINGS):
        raise TruncatedFileError(dump, "is cut short: it ends in the middle of a line")
    yield from wanted(bytes(unfinished))
