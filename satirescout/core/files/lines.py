"""A file of any size, line by line, in flat memory."""

import codecs
from collections.abc import Iterator
from itertools import chain

from satirescout.core.files import limits
from satirescout.core.files.compression import read_chunks
from satirescout.core.files.encodings import SNIFF_BYTES, as_utf8, require_text, wide_encoding
from satirescout.core.files.problems import FilePath, InputFileError, TruncatedFileError


def read_byte_lines(path: FilePath) -> Iterator[bytes]:
    """As UTF-8, blank ones included, and with their endings, so that a torn last one can be told."""
    unfinished = bytearray()
    blank = 0
    is_empty = True
    try:
        for chunk in _narrow_chunks(path):
            blank = 0 if chunk.strip() else blank + len(chunk)
            is_empty = is_empty and not chunk.strip()
            if blank > limits.MAX_BLANK_BYTES:
                raise InputFileError(
                    path, f"has over {limits.in_words(limits.MAX_BLANK_BYTES)} of blank space"
                )
            # A carriage return at the very end may have its line feed in the next chunk.
            end = max(chunk.rfind(b"\n"), chunk.rfind(b"\r", 0, -1)) + 1
            unfinished += chunk
            if not end and len(unfinished) > limits.MAX_LINE_BYTES:
                limit = limits.in_words(limits.MAX_LINE_BYTES)
                raise InputFileError(path, f"has a line that is too long: the limit is {limit}")
            if end:
                yield from _take_lines(unfinished, len(unfinished) - len(chunk) + end)
    except TruncatedFileError:
        yield from _take_lines(unfinished, len(unfinished))
        raise
    if is_empty:
        raise InputFileError(path, "is empty")
    yield from _take_lines(unfinished, len(unfinished))


def _take_lines(buffer: bytearray, end: int) -> list[bytes]:
    block = bytes(memoryview(buffer)[:end])
    del buffer[:end]
    lines = block.splitlines(keepends=True)
    if block.isascii():
        return lines
    del block
    # Files that were joined end to end have a byte-order mark at each seam.
    return as_utf8([line.removeprefix(codecs.BOM_UTF8) for line in lines])


def _narrow_chunks(path: FilePath) -> Iterator[bytes]:
    """Chunks in which a line ends with the byte that ends it in ASCII."""
    chunks = read_chunks(path)
    head = b""
    cut: TruncatedFileError | None = None
    try:
        while len(head) < SNIFF_BYTES and (chunk := next(chunks, b"")):
            head += chunk
    except TruncatedFileError as problem:
        cut = problem
    require_text(path, head)
    if encoding := wide_encoding(head):
        for text in codecs.iterdecode(chain([head], chunks), encoding, "replace"):
            yield text.encode()
    else:
        yield head.removeprefix(codecs.BOM_UTF8)
        yield from chunks
    if cut:
        raise cut
