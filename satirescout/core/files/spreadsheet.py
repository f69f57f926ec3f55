"""Records as spreadsheet rows, in which scraped text stays text."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

_FORMULA_START = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")


def escape_formula(text: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running the text as a formula."""
    return f"'{text}" if _FORMULA_START.match(text) else text


def flat_row(record: Mapping[str, Any]) -> dict[str, str | int | float]:
    """Nested objects become dotted columns, lists of words are joined, and lists of objects stay JSON."""
    return dict(_cells("", record))


def _cells(prefix: str, record: Mapping[str, Any]) -> Iterator[tuple[str, str | int | float]]:
    for name, value in record.items():
        if isinstance(value, Mapping):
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
        words = all(isinstance(each, str) for each in value)
        return escape_formula("; ".join(value)) if words else json.dumps(value, ensure_ascii=False)
    return escape_formula(str(value))
