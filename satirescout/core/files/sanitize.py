"""Escape scraped text for a terminal, a JSON line or a spreadsheet, so that it stays text."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

# C0 and C1 controls but for tabs and line ends, and the marks that reorder what follows them.
_OBEYED = "\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069"
_CONTROLS = re.compile(f"[{_OBEYED}]|\r(?!\n)")
_CONTROLS_AND_BREAKS = re.compile(f"[{_OBEYED}\t\n\r\u2028\u2029]+")

# JSON leaves these raw. One pattern for each first byte, which is far quicker to seek than any of several.
_UNSAFE = [
    re.compile(rb"\xc2[\x80-\x9f]"),  # C1 controls, which a terminal obeys.
    re.compile(rb"\xe2(?:\x80[\xa8-\xae]|\x81[\xa6-\xa9])"),  # Marks that end a line or reorder it.
    re.compile(rb"\xed[\xa0-\xbf][\x80-\xbf]"),  # Lone surrogates.
]

_FORMULA_START = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
# Where the separator is a semicolon, our quotes do not hold: a cell starts after each semicolon and line end.
_FORMULA_INSIDE = re.compile(r'(?<=[;\r\n])(?=(?:[^\S\r\n]|")*+[=+\-@＝＋－＠])')


def without_controls(text: str) -> str:
    return _CONTROLS.sub(" ", text)


def on_one_line(text: str) -> str:
    return _CONTROLS_AND_BREAKS.sub(" ", text)


def _escape(match: re.Match[bytes]) -> bytes:
    return b"\\u%04x" % ord(match[0].decode("utf-8", "surrogatepass"))


def safe_line(document: bytes) -> bytes:
    if not document.isascii():
        for unsafe in _UNSAFE:
            document = unsafe.sub(_escape, document)
    return document + b"\n"


def json_bytes(value: object, indent: int | None = None) -> bytes:
    return safe_line(json.dumps(value, ensure_ascii=False, indent=indent).encode("utf-8", "surrogatepass"))


def escape_formula(text: str) -> str:
    """Put an apostrophe wherever a spreadsheet, splitting at commas or semicolons, would start a formula."""
    text = _FORMULA_INSIDE.sub("'", text)
    return f"'{text}" if _FORMULA_START.match(text) else text


def flat_row(record: Mapping[str, Any]) -> dict[str, str | int | float]:
    """Nested objects become dotted columns, lists of words are joined, and lists of objects stay JSON."""
    return dict(_cells("", record))


def _cells(prefix: str, record: Mapping[str, Any]) -> Iterator[tuple[str, str | int | float]]:
    for name, value in record.items():
        if name == "extra" and not prefix:  # Its keys differ from record to record, and columns cannot.
            yield name, json.dumps(value, ensure_ascii=False) if value else ""
        elif isinstance(value, Mapping):
            yield from _cells(f"{prefix}{name}.", value)
        else:
            yield f"{prefix}{name}", _cell(value)


def _cell(value: object) -> str | int | float:
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float):
        return value
    if isinstance(value, list):
        if all(isinstance(each, str) for each in value):
            return escape_formula("; ".join(value))
        return json.dumps(value, ensure_ascii=False).replace(";", r"\u003b")
    return escape_formula(str(value))
