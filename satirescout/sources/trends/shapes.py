"""Refuse a response that holds no trends, or is not in the expected format."""

from satirescout.sources.exchange import Refusal, unrecognised


def wrong_format(what: str) -> Refusal:
    return unrecognised(f"{what} is not in the expected format")


def no_rows(what: str) -> Refusal:
    advice = "Check the region, or try again later; if it lasts, the source may have changed"
    return Refusal("empty", f"{what} came back with nothing in it", advice)


def listed(rows: object, what: str) -> list[object]:
    if not isinstance(rows, list):
        raise wrong_format(what)
    if not rows:
        raise no_rows(what)
    return rows
