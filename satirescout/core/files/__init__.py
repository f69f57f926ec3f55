"""The one reader of users' files: compression, encodings and limits."""

from satirescout.core.files.compression import read_chunks
from satirescout.core.files.documents import (
    join_document,
    read_bytes,
    read_json,
    read_text,
    starts_as_json,
    too_large,
    without_remarks,
)
from satirescout.core.files.encodings import decode_text
from satirescout.core.files.json_values import parse_json, parse_json_sequence
from satirescout.core.files.lines import read_byte_lines
from satirescout.core.files.problems import FilePath, InputFileError, TruncatedFileError
from satirescout.core.files.row_types import BadRow, Row
from satirescout.core.files.rows import read_rows

__all__ = [
    "BadRow",
    "FilePath",
    "InputFileError",
    "Row",
    "TruncatedFileError",
    "decode_text",
    "join_document",
    "parse_json",
    "parse_json_sequence",
    "read_byte_lines",
    "read_bytes",
    "read_chunks",
    "read_json",
    "read_rows",
    "read_text",
    "starts_as_json",
    "too_large",
    "without_remarks",
]
