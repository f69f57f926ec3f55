"""Read trend records from a feed of any format, even one saved by a spreadsheet."""

from collections.abc import Callable
from typing import Any

from pydantic import ValidationError

from satirescout.core.dates import parse_time
from satirescout.core.files.cells import decimal_number, is_left_open, unguarded, whole_number
from satirescout.core.files.json import repair_texts
from satirescout.records import Trend
from satirescout.records.kinds import story_kinds

COLUMNS = tuple(Trend.model_fields)

_NUMBERS = {
    **dict.fromkeys(("rank", "source_rank", "views_or_posts", "spike_percent"), whole_number),
    **dict.fromkeys(("growth_7d", "forecast_7d"), decimal_number),
}
_READERS: dict[str, Callable[[str], object]] = {
    **_NUMBERS,
    **dict.fromkeys(("themes", "related_hashtags", "notes"), lambda cell: cell.split("; ")),
    **dict.fromkeys(
        ("kind", "platform", "content_type", "unit", "growth_basis", "direction", "confidence"), str.lower
    ),
    "schema_version": lambda cell: 1 if cell in ("1", "1.0") else cell,
    "crawl_time": parse_time,
}


def read_trend(fields: dict[str, Any]) -> Trend | None:
    """Parse a trend, or return None for another kind of record. Raise ValueError, naming the field."""
    values: dict[str, object] = {}
    for name, value in repair_texts(fields).items():
        try:
            if name in _NUMBERS and is_left_open(value):
                values[name] = None
            elif not isinstance(value, str):
                values[name] = value
            elif cell := unguarded(value.strip()):
                values[name] = _READERS.get(name, str)(cell)
        except ValueError as error:
            raise ValueError(f"{name}: {error}") from None
    if values.pop("kind", None) in tuple(story_kinds()):
        return None
    try:
        return Trend.model_validate(values)
    except ValidationError as error:
        first = error.errors()[0]
        raise ValueError(f"{'.'.join(map(str, first['loc']))}: {first['msg']}") from None
