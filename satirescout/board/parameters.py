"""Read and check a request's parameters. A bad one raises BadParameterError, which gets a plain page."""

from collections.abc import Sequence
from datetime import date

from flask import request

_MOST_DIGITS = 7


class BadParameterError(Exception):
    """Names a phrase of the `problem` table, with its values."""

    def __init__(self, phrase: str, **values: str) -> None:
        self.phrase, self.values = phrase, values


def text(name: str, most: int | None = None) -> str:
    value = request.values.get(name, "").replace("\0", "").strip()
    if most is not None and len(value) > most:
        raise BadParameterError("too_long", name=name, most=f"{most:,}")
    return value


def choice(name: str, choices: Sequence[str]) -> str:
    """Include "" among the choices if the parameter may be left out."""
    value = text(name)
    if value not in choices:
        raise BadParameterError("bad_choice", name=name, choices=", ".join(filter(None, choices)))
    return value


def day(name: str) -> date | None:
    try:
        return date.fromisoformat(text(name)) if text(name) else None
    except ValueError:
        raise BadParameterError("bad_date", name=name) from None


def number(name: str) -> int:
    """Return a whole number from 1, which is also the default."""
    value = text(name) or "1"
    if not value.isdecimal() or len(value) > _MOST_DIGITS or int(value) < 1:
        raise BadParameterError("bad_number", name=name, most="9" * _MOST_DIGITS)
    return int(value)
