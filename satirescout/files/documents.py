"""A whole file at once, up to the stated size."""

from collections.abc import Iterable
from typing import Any

from satirescout.files import limits
from satirescout.files.compression import read_chunks
from satirescout.files.encodings import decode_text, require_text
from satirescout.files.json_values import parse_json
from satirescout.files.problems import FilePath, FileProblem


def read_bytes(path: FilePath) -> bytes:
    """The decompressed content."""
    return join_document(path, read_chunks(path))


def read_text(path: FilePath) -> str:
    """The decoded content, with every line ending as a line feed."""
    data = read_bytes(path)
    require_text(path, data)
    text = decode_text(data)
    if not text or text.isspace():
        raise FileProblem(path, "is empty")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_json(path: FilePath) -> Any:
    try:
        return parse_json(read_text(path).encode())
    except ValueError as error:
        raise FileProblem(path, f"is not valid JSON: {error}") from None


def join_document(path: FilePath, pieces: Iterable[bytes]) -> bytes:
    """Gather a file's chunks or lines, and stop as soon as they pass the limit."""
    document = bytearray()
    for piece in pieces:
        document += piece
        if len(document) > limits.MAX_DOCUMENT_BYTES:
            limit = limits.MAX_DOCUMENT_BYTES // limits.MEBIBYTE
            raise FileProblem(path, f"is too large: one document may be up to {limit} MiB when decompressed")
    if not document:
        raise FileProblem(path, "is empty")
    return bytes(document)
