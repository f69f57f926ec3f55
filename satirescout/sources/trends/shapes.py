"""What a route says when an answer holds no trends, or is not in the shape that it knows."""

from typing import TypeVar

from satirescout.sources.exchange import ParseFailure, Refusal

_Row = TypeVar("_Row")


def unrecognised(what: str, detail: str = "") -> Refusal:
    cause = f"{what} is not in the expected format{detail and f' ({detail})'}, so the source may have changed"
    return Refusal("unrecognised", cause, "Update SatireScout, or report it with a recording of the crawl")


def no_rows(what: str) -> Refusal:
    advice = "Check the region, or try again later; if it lasts, the source may have changed"
    return Refusal("empty", f"{what} came back with nothing in it", advice)


def listed(rows: object, what: str) -> list[object]:
    if not isinstance(rows, list):
        raise unrecognised(what)
    if not rows:
        raise no_rows(what)
    return rows


def readable(rows: list[_Row], what: str) -> list[_Row]:
    """One broken row is skipped, but a list with nothing else is a change at the source."""
    if rows and isinstance(rows[0], ParseFailure) and all(isinstance(row, ParseFailure) for row in rows):
        raise unrecognised(what, rows[0].cause)
    return rows
