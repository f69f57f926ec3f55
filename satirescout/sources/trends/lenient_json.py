"""Reading JSON whose shape is not promised: what is missing or mistyped is None or empty, never an error."""

import json
import re
from typing import Any

from satirescout.records.fields import clean_text
from satirescout.sources.exchange import Refusal

# Eighteen digits always fit a database's 64-bit integer.
_COUNT = re.compile(r"[0-9]{1,18}")


def decode(body: bytes | str) -> object:
    try:
        return json.loads(body)
    except (ValueError, RecursionError):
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


def unrecognised(what: str) -> Refusal:
    cause = f"{what} is not in the expected format, which may have changed"
    return Refusal("unrecognised", cause, "Update SatireScout, or report it with a recording of the crawl")


def no_rows(what: str) -> Refusal:
    return Refusal("empty", f"{what} came back with nothing in it", "Try again later")
