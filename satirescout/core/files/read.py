"""Open, decompress and decode a user's file, whole or line by line, within the size limits."""

import bz2
import codecs
import gzip
import io
import lzma
import os
import re
import sys
import zlib
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from satirescout.core.errors import SatireScoutError
from satirescout.core.files import limits
from satirescout.core.files.encodings import encoding_of, is_utf8

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

FilePath = str | os.PathLike[str]

# With 256 KiB, glibc hands each chunk's memory back to the kernel, and unpacking takes twice as long.
_CHUNK_BYTES = 1 << 16
# A data frame, or the skippable frame that pzstd starts with.
_ZSTD_MAGIC = re.compile(rb"\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18")
_BZIP2_MAGIC = re.compile(rb"BZh[1-9]1AY&SY")
_NOT_TEXT = {
    b"PK\x03\x04": "is a zip archive or an Office file: unpack it, or save it as text",
    b"\xd0\xcf\x11\xe0": "is an Office file: save it as CSV or text",
    b"%PDF-": "is a PDF, not a text file",
    b"\0\0\0\0": "is a binary file, not text",
}


class InputFileError(SatireScoutError):
    """A file cannot be read. `cause` finishes a sentence that starts with the file's name."""

    def __init__(self, path: FilePath, cause: str) -> None:
        super().__init__(path, cause)
        self.path = "standard input" if os.fspath(path) == "-" else os.fspath(path)
        self.cause = cause

    def __str__(self) -> str:
        name = self.path if self.path and self.path.isprintable() else repr(self.path)
        return f"{name} {self.cause}"


class TruncatedFileError(InputFileError):
    """The file ends early or is damaged part of the way in. All that came before has been yielded."""


def too_large(path: FilePath, limit: int) -> InputFileError:
    return InputFileError(path, f"is too large: it may be up to {limits.in_words(limit)} when decompressed")


def open_file(path: FilePath) -> io.BufferedReader:
    """Open a file, or standard input for "-"."""
    try:
        if os.fspath(path) == "-":
            return io.BufferedReader(sys.stdin.buffer)  # type: ignore[arg-type]
        if Path(path).expanduser().is_dir():
            raise InputFileError(path, "is a folder, not a file")
        return Path(path).expanduser().open("rb")
    except (FileNotFoundError, NotADirectoryError):
        raise InputFileError(path, "does not exist") from None
    except PermissionError:
        raise InputFileError(path, "cannot be read: no permission") from None
    except OSError as error:
        raise InputFileError(path, f"cannot be read: {error.strerror}") from None
    except (ValueError, RuntimeError, AttributeError):
        raise InputFileError(path, "is closed, or is not a usable file name") from None


def read_chunks(path: FilePath, file: io.BufferedReader | None = None) -> Iterator[bytes]:
    """Yield the decompressed bytes, and raise TruncatedFileError after the last that can be read."""
    problem = InputFileError
    try:
        with file or open_file(path) as packed, _decompressed(packed) as stream:
            # read() would throw away what it had gathered when it met the damage.
            while chunk := stream.read1(_CHUNK_BYTES):
                problem = TruncatedFileError
                yield chunk
    except EOFError:
        raise problem(path, "is cut short: its compressed data ends early") from None
    except (OSError, MemoryError, zlib.error, lzma.LZMAError, zstd.ZstdError) as error:
        if isinstance(error, MemoryError) or "memory" in str(error):
            raise problem(path, "needs more memory to unpack: a zstd window may be up to 2 GiB") from None
        raise problem(path, f"is damaged: {error}") from None


def _decompressed(file: io.BufferedReader) -> io.BufferedIOBase:
    magic = file.peek(10)
    if _ZSTD_MAGIC.match(magic):
        window = limits.MAX_ZSTD_WINDOW_BYTES.bit_length() - 1
        return zstd.ZstdFile(file, options={zstd.DecompressionParameter.window_log_max: window})
    if magic.startswith(b"\x1f\x8b"):
        return gzip.GzipFile(fileobj=file)
    if magic.startswith(b"\xfd7zXZ\0"):
        return lzma.LZMAFile(file)
    return bz2.BZ2File(file) if _BZIP2_MAGIC.match(magic) else file


def peek(pieces: Iterator[bytes], size: int) -> tuple[list[bytes], Iterator[bytes]]:
    """Return the pieces that hold the first `size` bytes, and all the pieces from the start."""
    head: list[bytes] = []
    try:
        while size > 0 and (piece := next(pieces, None)) is not None:
            head.append(piece)
            size -= len(piece)
    except TruncatedFileError as cut:
        return head, _then_raise(head, cut)
    return head, chain(head, pieces)


def _then_raise(pieces: list[bytes], cut: TruncatedFileError) -> Iterator[bytes]:
    yield from pieces
    raise cut


def as_utf8(path: FilePath, chunks: Iterator[bytes]) -> Iterator[bytes]:
    """Pass on the chunks of a file that starts as UTF-8, and convert any other file whole."""
    head, chunks = peek(chunks, limits.MEBIBYTE)
    start = b"".join(head)
    for magic, cause in _NOT_TEXT.items():
        if start.startswith(magic):
            raise InputFileError(path, cause)
    if is_utf8(start):
        return chunks
    data = join_document(path, chunks)
    if not (encoding := encoding_of(data)):
        raise InputFileError(path, "is binary, or its encoding cannot be told: save it as UTF-8")
    return iter([data.decode(encoding, "replace").encode()])


def read_byte_lines(path: FilePath, chunks: Iterator[bytes] | None = None) -> Iterator[bytes]:
    """Yield each line as UTF-8, in flat memory. A line keeps its ending, so that a torn one can be told."""
    unfinished = bytearray()
    blank = 0
    is_empty = True
    try:
        for chunk in as_utf8(path, chunks or read_chunks(path)):
            blank = 0 if chunk.removeprefix(codecs.BOM_UTF8).strip() else blank + len(chunk)
            is_empty = is_empty and blank > 0
            if blank > limits.MAX_BLANK_BYTES:
                raise InputFileError(
                    path, f"has over {limits.in_words(limits.MAX_BLANK_BYTES)} of blank space"
                )
            unfinished += chunk
            # A carriage return at the very end may have its line feed in the next chunk.
            if end := max(chunk.rfind(b"\n"), chunk.rfind(b"\r", 0, -1)) + 1:
                yield from _take_lines(unfinished, len(unfinished) - len(chunk) + end)
            elif len(unfinished) > limits.MAX_LINE_BYTES:
                limit = limits.in_words(limits.MAX_LINE_BYTES)
                raise InputFileError(path, f"has a line that is too long: the limit is {limit}")
    except TruncatedFileError:
        yield from _take_lines(unfinished, len(unfinished))
        raise
    if is_empty:
        raise InputFileError(path, "is empty")
    yield from _take_lines(unfinished, len(unfinished))


def _take_lines(buffer: bytearray, end: int) -> list[bytes]:
    block = bytes(memoryview(buffer)[:end])
    del buffer[:end]
    if not block.isascii():
        # Files that were joined end to end have a byte-order mark at each seam.
        block = block.decode(errors="replace").removeprefix("\ufeff").replace("\n\ufeff", "\n").encode()
    return block.splitlines(keepends=True)


def join_document(path: FilePath, pieces: Iterable[bytes], limit: int | None = None) -> bytes:
    """Gather a file's chunks or lines, and stop as soon as they pass the limit."""
    limit = limit or limits.MAX_DOCUMENT_BYTES
    document = io.BytesIO()
    for piece in pieces:
        document.write(piece)
        if document.tell() > limit:
            raise too_large(path, limit)
    if not document.tell():
        raise InputFileError(path, "is empty")
    return document.getvalue()


def read_text(path: FilePath, limit: int | None = None) -> str:
    """Read a whole file, with every line ending as a line feed."""
    return re.sub("\r\n?", "\n", join_document(path, read_byte_lines(path), limit).decode())
