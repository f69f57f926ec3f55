"""The one reader of users' files: compression, encodings and limits."""

from satirescout.files.documents import join_document, read_bytes, read_json, read_text
from satirescout.files.encodings import decode_text
from satirescout.files.json_values import parse_json, parse_json_sequence
from satirescout.files.lines import read_byte_lines
from satirescout.files.problems import CutShort, FilePath, FileProblem
from satirescout.files.row_types import BadRow, Row
from satirescout.files.rows import read_rows

__all__ = [
    "BadRow",
    "CutShort",
    "FilePath",
    "FileProblem",
    "Row",
    "decode_text",
    "join_document",
    "parse_json",
    "parse_json_sequence",
    "read_byte_lines",
    "read_bytes",
    "read_json",
    "read_rows",
    "read_text",
]
