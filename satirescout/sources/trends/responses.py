"""Read a trend source's counts and lists, and refuse a response that is blocked, empty or in another format."""

import re

from satirescout.core.files import json_or_none
from satirescout.core.json_values import as_array, as_string
from satirescout.sources.block_detection import detect_block_page, refuse_status
from satirescout.sources.exchange import Refusal, SourceResponse, unrecognised

# Eighteen digits always fit a database's 64-bit integer.
_COUNT = re.compile(r"[0-9]{1,18}")


def json_in(text: str) -> object:
    """Parse JSON that is embedded in a response, or return None."""
    return json_or_none(as_string(text).encode())


def as_count(value: object) -> int | None:
    """Read a whole number from 0, sent as a number or as a string."""
    return int(value) if isinstance(value, int | str) and _COUNT.fullmatch(str(value)) else None


def has_other_list(envelope: object) -> bool:
    """Tell whether the rows are there under another name, for a service that leaves an empty list out."""
    return isinstance(envelope, dict) and any(map(as_array, envelope.values()))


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


def detect_common_refusal(response: SourceResponse, service: str) -> Refusal | None:
    """Detect a block page, an error status or an empty body. robots.txt and a redirect may be empty."""
    if refusal := detect_block_page(response) or refuse_status(response, service):
        return refusal
    if response.body.strip() or response.status >= 300 or response.url.endswith("/robots.txt"):
        return None
    return no_rows(f"The answer of {service}")
