"""Define the field types of every record: no empty strings, and UTC times that end in Z."""

import re
from datetime import UTC, datetime
from typing import Annotated

from pydantic import BeforeValidator, WithJsonSchema

# Five times what Reddit allows in a post.
MAX_TEXT_CHARACTERS = 200_000

_UTC_TIME = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ")


def repair_text(text: str) -> str:
    """Drop NULs and turn half a surrogate pair into U+FFFD, as a database or UTF-8 cannot hold them."""
    if "\0" in text:
        text = text.replace("\0", "")
    if not text.isascii():
        try:
            text.encode()
        except UnicodeEncodeError:
            return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return text


def clean_text(value: object) -> object:
    """Repair and trim a string. A blank one becomes None."""
    return repair_text(value).strip() or None if isinstance(value, str) else value


def format_time(moment: datetime) -> str:
    """ISO 8601 in UTC, to the second. A time with no zone is taken as UTC."""
    if moment.tzinfo is not None:
        moment = moment.astimezone(UTC)
    return moment.replace(tzinfo=None).isoformat(timespec="seconds") + "Z"


def _utc_time(value: object) -> object:
    if isinstance(value, str):
        moment = datetime.fromisoformat(value.strip())
        return value if _UTC_TIME.fullmatch(value) else format_time(moment)
    return format_time(value) if isinstance(value, datetime) else value


Text = Annotated[str, BeforeValidator(clean_text)]
OptionalText = Annotated[str | None, BeforeValidator(clean_text)]
UtcTime = Annotated[
    str, BeforeValidator(_utc_time), WithJsonSchema({"type": "string", "format": "date-time"})
]
