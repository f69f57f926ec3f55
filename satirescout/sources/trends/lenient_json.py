"""Decode a platform's JSON and read its counts, without raising."""

import re

from satirescout.core.files import parse_json
from satirescout.core.json_values import as_array, as_string

# Eighteen digits always fit a database's 64-bit integer.
_COUNT = re.compile(r"[0-9]{1,18}")


def decode(body: bytes | str) -> object:
    """None for what is not JSON."""
    try:
        return parse_json(body if isinstance(body, bytes) else as_string(body).encode())
    except ValueError:
        return None


def as_count(value: object) -> int | None:
    """A whole number from 0, sent as a number or as a string."""
    return int(value) if isinstance(value, int | str) and _COUNT.fullmatch(str(value)) else None


def has_other_list(envelope: object) -> bool:
    """For a service that leaves an empty list out: whether the rows are there, under another name."""
    return isinstance(envelope, dict) and any(map(as_array, envelope.values()))
