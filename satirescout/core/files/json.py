"""Tell JSON, JSONL, markup and text apart by their content, and parse JSON within the limits."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any, Literal

import orjson

from satirescout.core.files import limits
from satirescout.core.files.encodings import decode_text
from satirescout.core.files.read import (
    FilePath,
    InputFileError,
    TruncatedFileError,
    join_document,
    peek,
    read_byte_lines,
)

Form = Literal["jsonl", "json", "markup", "text"]

# orjson reserves about twelve times its input before it starts.
_FAST_PATH_BYTES = 8 * limits.MEBIBYTE
_LINES_TO_SNIFF = 200
# It takes what orjson does not: NaN, lone surrogates and raw control characters.
_FORGIVING = json.JSONDecoder(strict=False)
# A comment, or the fence around text that was copied from a chat.
_COMMENT = re.compile(rb"\s*+(?://|# |```)")
# Enough of an opening that no headline has it: "[Video] ..." and "{Sponsored} ..." are text.
_OPENING = re.compile(rb"""[\[\s]*+(?:\{\s*+(?:["'}]|\Z)|\Z)|\[[\[\s]*+(?:"|[-\d.,\s]*+\]\s*+\Z|\d+,)""")
_VALUE_START = re.compile(r"[^\s,\ufeff]")
_ESCAPE = re.compile(r"(\\\\)|\\u0000")
_TOKEN = re.compile(r'[,\[{]|"(?:[^"\\]++|\\.)*+"?', re.DOTALL)


@dataclass(frozen=True, slots=True)
class BadRow:
    """A row that could not be read. The rows after it still are. A `torn` one is where the file ends."""

    number: int
    cause: str
    torn: bool = False


def sniff(path: FilePath, chunks: Iterator[bytes] | None = None) -> tuple[Form, Iterator[bytes]]:
    """Return a file's form, and its lines from the start."""
    head, lines = peek(read_byte_lines(path, chunks), limits.MEBIBYTE)
    if len(head) == 1:  # One long line may be a whole document, or the first of many.
        head, lines = peek(lines, len(head[0]) + 2)
    filled = [line for line in head if line.strip() and not _COMMENT.match(line)][:_LINES_TO_SNIFF]
    # The first lines of JSONL may be damaged: look for a whole one that is no member of an array.
    for before, line, after in zip([b"", *filled], filled, [*filled[1:], b""], strict=False):
        is_member = before.rstrip().endswith(b",") or after.lstrip().startswith((b"]", b"}", b",", b"</"))
        if (before or after) and not is_member and line.startswith((b"{", b"[{")) and _is_whole(line):
            return "jsonl", lines
    if filled and filled[0].lstrip().startswith(b"<"):
        return "markup", lines
    # Under a title, JSON is refused by its line number. Read as plain lines, it would pass unnoticed.
    return "json" if any(map(_OPENING.match, filled[:2])) else "text", lines


def _is_whole(line: bytes) -> bool:
    with suppress(ValueError):
        return parse_json(line) is not None
    return False


def json_values(path: FilePath, form: Form, lines: Iterable[bytes]) -> Iterator[tuple[int, Any]]:
    """Yield each top-level value, or a BadRow for a bad line of JSONL, with its number from 1."""
    lines = (b"\n" if _COMMENT.match(line) else line for line in lines)
    if form != "jsonl":
        yield from enumerate(_document_values(path, lines), 1)
        return
    for number, line in enumerate(lines, 1):
        try:
            if not line.isspace():
                yield number, parse_json(line)
        except json.JSONDecodeError as error:
            cause = f"it is not valid JSON ({error.msg}: column {error.colno})"
            yield number, BadRow(number, cause, torn=not line.endswith((b"\n", b"\r")))
        except ValueError as error:
            yield number, BadRow(number, str(error))


def _document_values(path: FilePath, lines: Iterable[bytes]) -> Iterator[Any]:
    problem, cause = InputFileError, ""

    def before_damage() -> Iterator[bytes]:
        nonlocal cause
        try:
            yield from lines
        except TruncatedFileError as cut:
            cause = cut.cause

    try:
        for value in parse_json_sequence(join_document(path, before_damage()).decode()):
            problem = TruncatedFileError
            yield value
    except ValueError as error:
        cause = cause or f"is cut short or is not valid JSON: {error}".partition("; use sys.")[0]
    if cause:
        raise problem(path, cause)


def read_json(path: FilePath) -> Any:
    """Read a file that holds one JSON value."""
    values = [value for _, value in json_values(path, "json", read_byte_lines(path))]
    if len(values) != 1:
        raise InputFileError(path, f"is not valid JSON: it has {len(values)} values, where one is expected")
    return values[0]


def parse_json(data: bytes) -> Any:
    """Parse one value, in any encoding. Raises ValueError."""
    if len(data) <= _FAST_PATH_BYTES:
        with suppress(orjson.JSONDecodeError):
            return orjson.loads(data)
    text = decode_text(data)
    with _within_limits(text):
        return _FORGIVING.decode(text)


def json_or_none(data: bytes) -> Any:
    with suppress(ValueError):
        return parse_json(data)
    return None


def parse_json_sequence(text: str) -> Iterator[Any]:
    """Parse values that follow one another, as jq prints them. Raises ValueError.

    An array that breaks off is yielded with the whole objects that it has, before the error.
    """
    position = 0
    with _within_limits(text):
        while start := _VALUE_START.search(text, position):
            try:
                value, position = _FORGIVING.raw_decode(text, start.start())
            except json.JSONDecodeError:
                if start[0] == "[" and (members := list(_whole_members(text, start.end()))):
                    yield members
                raise
            yield value


def _whole_members(text: str, position: int) -> Iterator[Any]:
    with suppress(ValueError):
        while (start := _VALUE_START.search(text, position)) and start[0] == "{":
            member, position = _FORGIVING.raw_decode(text, start.start())
            yield member


def repair_texts(fields: dict[str, Any]) -> dict[str, Any]:
    """Apply `repair_text` at every depth."""
    with suppress(TypeError):
        if rb"\u0000" not in orjson.dumps(fields):
            return fields
    from satirescout.records.fields import repair_text  # It brings pydantic with it.

    with _within_limits(""):
        text = _ESCAPE.sub(lambda each: each[1] or "", json.dumps(fields, ensure_ascii=False))
        return dict(json.loads(repair_text(text)))


@contextmanager
def _within_limits(text: str) -> Iterator[None]:
    """Count the values before parsing, since "[]," takes thirty times its length once it is parsed."""
    if len(text) > limits.MAX_RECORD_BYTES or sum(map(text.count, ",[{")) > limits.MAX_JSON_VALUES:
        values = 0
        for token in _TOKEN.finditer(text):
            values += (length := token.end() - token.start()) == 1
            if values > limits.MAX_JSON_VALUES:
                raise ValueError(f"it has more than {limits.MAX_JSON_VALUES:,} values, which is the limit")
            if length > limits.MAX_RECORD_BYTES:
                raise ValueError(
                    f"it has a string that is over {limits.in_words(limits.MAX_RECORD_BYTES)} long"
                )
    try:
        yield
    except RecursionError:
        raise ValueError(
            f"it is nested too deeply (the limit is about {limits.MAX_NESTING} levels)"
        ) from None
    except MemoryError:
        raise ValueError("it needs more memory to read than there is") from None
