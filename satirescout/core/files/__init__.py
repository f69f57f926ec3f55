"""Read users' files: compression, encodings, JSON, tables and limits."""

from satirescout.core.files.encodings import decode_text, is_utf8, looks_misread
from satirescout.core.files.json import (
    BadRow,
    json_or_none,
    json_values,
    parse_json,
    parse_json_sequence,
    read_json,
    sniff,
)
from satirescout.core.files.read import (
    FilePath,
    InputFileError,
    TruncatedFileError,
    join_document,
    read_byte_lines,
    read_chunks,
    read_text,
)
from satirescout.core.files.tables import Row, read_rows

__all__ = [
    "BadRow",
    "FilePath",
    "InputFileError",
    "Row",
    "TruncatedFileError",
    "decode_text",
    "is_utf8",
    "join_document",
    "json_or_none",
    "json_values",
    "looks_misread",
    "parse_json",
    "parse_json_sequence",
    "read_byte_lines",
    "read_chunks",
    "read_json",
    "read_rows",
    "read_text",
    "sniff",
]
