"""Rows from JSON: one value a line, or a whole document."""

import re
from collections.abc import Iterable, Iterator, Sequence
from json import JSONDecodeError
from typing import Any

from satirescout.core.files.columns import Columns
from satirescout.core.files.documents import join_document
from satirescout.core.files.json_values import parse_json, parse_json_sequence
from satirescout.core.files.problems import FilePath, InputFileError, TruncatedFileError
from satirescout.core.files.row_types import BadRow, Line, Row

_STRING = r'"(?:[^"\\]|\\.)*+"'
# Enough of an opening that no headline has it: "[Video] ..." and "{Sponsored} ..." are text.
_OPENING = re.compile(
    rf"""[\[\s]*+(?:\{{\s*+(?:(?:{_STRING}|'\w+')\s*+:|\}}|\Z)|\Z)|\[\s*+(?:{_STRING}\s*+,|\]\s*+\Z)"""
    rf"|\[[\[\s]++{_STRING}"
)
_MOST_TITLE_LINES = 3
_COMMENT = re.compile(r"\s*(?://|# )")
_REMARK = re.compile(rb"\s*+(?://|# |```)")
_ENVELOPES = frozenset(
    ["data", "rows", "records", "items", "results", "entries", "examples", "cases", "samples", "values"]
)


def is_json_lines(head: Sequence[str]) -> bool:
    """`head` is the first lines that are not blank. Some of them may be damaged."""
    head = _past_comments(head)
    kinds = [_kind(line) for line in head]
    if len(head) == 1:
        return kinds[0] is str
    if kinds[0] is None and head[0].lstrip().startswith("[") and _OPENING.match(head[0]):
        return False
    if kinds[0] is dict or 2 * kinds.count(dict) >= len(head):
        return True
    return set(kinds) <= {str, dict}


def is_json_document(head: Sequence[str]) -> bool:
    head = _past_comments(head)
    if all(_kind(line) in (list, dict) for line in head):
        return True
    # Under a title, JSON is refused by its line number. Read as plain lines, it would pass unnoticed.
    return any(_OPENING.match(line) for line in head[:_MOST_TITLE_LINES])


def rows_of_lines(lines: Iterable[Line], columns: Columns, plain: str | None) -> Iterator[Row | BadRow]:
    for number, line in lines:
        if not line.strip() or _COMMENT.match(line):
            continue
        try:
            value = _parse_line(line)
        except ValueError as error:
            where = f"{error.msg}: column {error.colno}" if isinstance(error, JSONDecodeError) else error
            yield BadRow(number, f"it is not valid JSON ({where})")
        else:
            yield _row(number, value, columns, plain)


def rows_of_document(
    path: FilePath, lines: Iterable[bytes], columns: Columns, plain: str | None
) -> Iterator[Row | BadRow]:
    text = join_document(path, (b"\n" if _REMARK.match(line) else line for line in lines)).decode()
    documents: list[Any] = []
    fault = None
    try:
        documents.extend(parse_json_sequence(text))
    except ValueError as error:
        fault = f"is not valid JSON: {error}"
    del text
    number = 0
    for document in documents:
        alone = isinstance(document, dict) and len(documents) == 1
        content = _unwrap(document, columns) if alone else document
        for value in content if isinstance(content, list) else [content]:
            number += 1
            yield _row(number, value, columns, plain)
    if fault:
        raise TruncatedFileError(path, f"is cut short or {fault}") if number else InputFileError(path, fault)


def _past_comments(head: Sequence[str]) -> Sequence[str]:
    return [line for line in head if not _COMMENT.match(line)] or head


def _parse_line(line: str) -> Any:
    # A trailing comma is what remains of an array whose brackets were taken off.
    return parse_json(line.strip().removesuffix(",").encode())


def _kind(line: str) -> type | None:
    try:
        return type(parse_json(line.encode())) if line.lstrip()[0] in '{["' else None
    except ValueError:
        return None


def _unwrap(document: dict[str, Any], columns: Columns) -> Any:
    """The array that an object only wraps. A record that has an array of its own stays whole."""
    arrays = [key for key, value in document.items() if isinstance(value, list)]
    if len(arrays) > 1:
        arrays = [key for key in arrays if document[key] and isinstance(document[key][0], dict)]
    if len(arrays) != 1:
        return document
    name, array = arrays[0], document[arrays[0]]
    others = {key: value for key, value in document.items() if key != name}
    of_objects = any(isinstance(each, dict) for each in array)
    if not others or (of_objects and name.casefold() in _ENVELOPES):
        return array
    if columns.wanted:
        return document if any(map(columns.wants, others)) else array
    only_counts = not any(isinstance(value, str | dict | list) for value in others.values())
    return array if of_objects and only_counts else document


def _row(number: int, value: Any, columns: Columns, plain: str | None) -> Row | BadRow:
    if isinstance(value, dict):
        return Row(number, columns.respell(value) if columns.wanted else value)
    if isinstance(value, str) and plain:
        return Row(number, {plain: value})
    kinds = {str: "a string", list: "an array", bool: "true or false", type(None): "null"}
    return BadRow(number, f"it is {kinds.get(type(value), 'a number')}, not a JSON object")
