"""Reading JSON whose shape is not promised: what is missing or mistyped is None or empty, never an error."""

import re
from typing import Any

from satirescout.core.files import parse_json
from satirescout.records.fields import clean_text

# Eighteen digits always fit a database's 64-bit integer.
_COUNT = re.compile(r"[0-9]{1,18}")


def decode(body: bytes | str) -> object:
    """None for what is not JSON."""
    try:
        return parse_json(body if isinstance(body, bytes) else as_text(body).encode())
    except ValueError:
        return None


def dig(value: object, *path: str) -> object:
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def as_list(value: object) -> list[Any]:
    return value if isinstance(value, list) else []


def as_text(value: object) -> str:
    text = clean_text(value)
    return text if isinstance(text, str) else ""


def as_count(value: object) -> int | None:
    """A whole number from 0, sent as a number or as a string."""
    return int(value) if isinstance(value, int | str) and _COUNT.fullmatch(str(value)) else None


def has_other_list(envelope: object) -> bool:
    """For a service that leaves an empty list out: whether the rows are there, under another name."""
    return isinstance(envelope, dict) and any(map(as_list, envelope.values()))
