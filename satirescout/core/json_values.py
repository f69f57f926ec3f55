"""Read JSON whose shape is not promised. A missing or mistyped value is None or empty, never an error."""

from typing import Any

from satirescout.records.fields import clean_text

# Beyond any count or time, and small enough that no arithmetic on it overflows. NaN fails the test too.
_LARGEST = 2**53


def dig(value: object, *path: str) -> object:
    """Follow keys through nested objects."""
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def as_object(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def as_array(value: object) -> list[Any]:
    return value if isinstance(value, list) else []


def as_text(value: object) -> str | None:
    """Return a string trimmed and repaired, or None if it is blank."""
    text = clean_text(value)
    return text if isinstance(text, str) else None


def as_string(value: object) -> str:
    """Return `as_text`, with "" for None."""
    return as_text(value) or ""


def as_number(value: object) -> float | None:
    """Return a JSON number. A string is not one: see `as_numeral`."""
    if isinstance(value, int | float) and not isinstance(value, bool) and -_LARGEST < value < _LARGEST:
        return value
    return None


def as_numeral(value: object) -> float | None:
    """Return a number, or the number that a string spells."""
    try:
        return as_number(float(value) if isinstance(value, str) else value)
    except ValueError:
        return None


def as_integer(value: object) -> int | None:
    number = as_numeral(value)
    return None if number is None else int(number)
