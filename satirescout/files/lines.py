"""A file of any size, line by line, in flat memory."""

import codecs
from collections.abc import Iterator
from itertools import chain

from satirescout.files import limits
from satirescout.files.compression import read_chunks
from satirescout.files.encodings import SNIFF_BYTES, decode_text, require_text, wide_encoding
from satirescout.files.problems import CutShort, FilePath, FileProblem


def read_lines(path: FilePath) -> Iterator[str]:
    """Decoded lines without their endings, blank ones included."""
    for line in read_byte_lines(path):
        yield decode_text(line.rstrip(b"\r\n"))


def read_byte_lines(path: FilePath) -> Iterator[bytes]:
    """Lines with their endings, so a torn last one can be told. UTF-16 and UTF-32 come out as UTF-8."""
    unfinished = bytearray()
    blank = True
    try:
        for chunk in _narrow_chunks(path):
            blank = blank and not chunk.strip()
            unfinished += chunk
            if b"\n" in chunk or b"\r" in chunk:
                lines = bytes(unfinished).splitlines(keepends=True)
                unfinished = bytearray(b"" if lines[-1].endswith(b"\n") else lines.pop())
                yield from lines
            if len(unfinished) > limits.MAX_LINE_BYTES:
                limit = limits.MAX_LINE_BYTES // limits.MEBIBYTE
                raise FileProblem(path, f"has a line that is too long: the limit is {limit} MiB")
    except CutShort:
        yield from bytes(unfinished).splitlines(keepends=True)
        raise
    if blank:
        raise FileProblem(path, "is empty")
    yield from bytes(unfinished).splitlines(keepends=True)


def _narrow_chunks(path: FilePath) -> Iterator[bytes]:
    """Chunks in which a line ends with the byte that ends it in ASCII."""
    chunks = read_chunks(path)
    head = b""
    cut: CutShort | None = None
    try:
        while len(head) < SNIFF_BYTES and (chunk := next(chunks, b"")):
            head += chunk
    except CutShort as problem:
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
