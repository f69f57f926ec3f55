"""A file's bytes in pieces, decompressed according to its first bytes and whatever its name."""

import bz2
import gzip
import lzma
import re
import zlib
from collections.abc import Iterator
from io import BufferedIOBase, BufferedReader
from pathlib import Path

import zstandard

from satirescout.core.files import limits
from satirescout.core.files.problems import FilePath, InputFileError, TruncatedFileError

_CHUNK_BYTES = 1 << 18
# zstd's decompressor has no cap on its output, and a byte can become 32 kB: so it is fed little at a time.
_ZSTD_FEED_BYTES = 1 << 11
# A data frame, or the skippable frame that pzstd starts with.
_ZSTD_MAGIC = re.compile(rb"\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18")
_BZIP2_MAGIC = re.compile(rb"BZh[1-9]1AY&SY")


def read_chunks(path: FilePath) -> Iterator[bytes]:
    """Raises CutShort after the last readable piece, or FileProblem when there was none."""
    with open_file(path) as file:
        yield from stream_chunks(file, path)


def stream_chunks(file: BufferedReader, name: FilePath) -> Iterator[bytes]:
    problem = InputFileError
    try:
        for chunk in _decompress(file):
            problem = TruncatedFileError
            yield chunk
    except EOFError:
        raise problem(name, "is cut short: its compressed data ends early") from None
    except MemoryError:
        raise problem(name, "needs more memory to unpack than there is") from None
    except (OSError, zlib.error, lzma.LZMAError, zstandard.ZstdError) as error:
        if "Allocation error" in str(error):
            raise problem(name, "needs more memory to unpack: a zstd window can take 2 GiB") from None
        if "too much memory" in str(error):
            raise problem(name, "has a zstd window of more than 2 GiB, which is the limit") from None
        raise problem(name, f"is damaged: {error}") from None


def open_file(path: FilePath) -> BufferedReader:
    try:
        file = Path(path).expanduser()
        if file.is_dir():
            raise InputFileError(path, "is a folder, not a file")
        return file.open("rb")
    except (FileNotFoundError, NotADirectoryError):
        raise InputFileError(path, "does not exist") from None
    except PermissionError:
        raise InputFileError(path, "cannot be read: no permission") from None
    except OSError as error:
        raise InputFileError(path, f"cannot be read: {error.strerror}") from None
    except (ValueError, RuntimeError):
        raise InputFileError(path, "is not a usable file name") from None


def _decompress(file: BufferedReader) -> Iterator[bytes]:
    magic = file.peek(10)
    if _ZSTD_MAGIC.match(magic):
        return _zstd_chunks(file)
    if magic.startswith(b"\x1f\x8b"):
        return _chunks(gzip.GzipFile(fileobj=file))
    if magic.startswith(b"\xfd7zXZ\0"):
        return _chunks(lzma.LZMAFile(file))
    if _BZIP2_MAGIC.match(magic):
        return _chunks(bz2.BZ2File(file))
    return _chunks(file)


def _chunks(stream: BufferedIOBase) -> Iterator[bytes]:
    # read() would throw away what it had gathered when it met the damage.
    with stream:
        while chunk := stream.read1(_CHUNK_BYTES):
            yield chunk


def _zstd_chunks(file: BufferedReader) -> Iterator[bytes]:
    """Frame by frame, because zstandard's stream reader takes a truncated file for a whole one."""
    decompressor = zstandard.ZstdDecompressor(max_window_size=limits.MAX_ZSTD_WINDOW_BYTES)
    frame = decompressor.decompressobj()
    while packed := file.read(_ZSTD_FEED_BYTES):
        while packed:
            if frame.eof:
                frame = decompressor.decompressobj()
            unpacked = frame.decompress(packed)
            for start in range(0, len(unpacked), _CHUNK_BYTES):
                yield unpacked[start : start + _CHUNK_BYTES]
            packed = frame.unused_data if frame.eof else b""
    if not frame.eof:
        raise EOFError
