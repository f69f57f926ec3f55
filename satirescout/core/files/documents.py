"""A whole file at once, up to the stated size."""

import io
import re
from collections.abc import Iterable
from typing import Any

from satirescout.core.files import limits
from satirescout.core.files.compression import read_chunks
from satirescout.core.files.encodings import decode_text, require_text
from satirescout.core.files.json_values import parse_json_text
from satirescout.core.files.problems import FilePath, InputFileError

# What text that is copied out of a chat or a README starts and ends with.
_LEADING_REMARKS = re.compile(r"(?:\s*+(?:```|//|# )[^\n]*+)++")
_JSON_START = re.compile(r"\s*+[\[{]")
_LAST_FENCE = re.compile(r"\n```\s*\Z")


def read_bytes(path: FilePath, limit: int | None = None) -> bytes:
    """The decompressed content."""
    return join_document(path, read_chunks(path), limit)


def read_text(path: FilePath, limit: int | None = None) -> str:
    """The decoded content, with every line ending as a line feed."""
    data = read_bytes(path, limit)
    require_text(path, data)
    text = decode_text(data)
    if not text or text.isspace():
        raise InputFileError(path, "is empty")
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\n\ufeff", "\n")


def read_json(path: FilePath) -> Any:
    try:
        return parse_json_text(without_remarks(read_text(path)))
    except ValueError as error:
        raise InputFileError(path, f"is not valid JSON: {error}") from None


def without_remarks(text: str) -> str:
    """A code fence and the comments above the content are blanked, so that line numbers still hold."""
    if not (notes := _LEADING_REMARKS.match(text)):
        return text
    fence = _LAST_FENCE.search(text, max(0, len(text) - 100))
    return "\n" * notes[0].count("\n") + text[notes.end() : fence.start() if fence else None]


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


def starts_as_json(text: str) -> bool:
    return bool(_JSON_START.match(text))


def too_large(path: FilePath, limit: int) -> InputFileError:
    return InputFileError(path, f"is too large: it may be up to {limits.in_words(limit)} when decompressed")
