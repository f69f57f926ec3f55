"""Check `structure`: every required field is present, with the right type."""

import re
from collections.abc import Callable
from functools import cache
from typing import get_args

from satirescout.core.json_values import as_number, as_text
from satirescout.records.trend import Confidence, Direction, GrowthBasis, Unit
from satirescout.rubrics.model import Fault
from satirescout.rubrics.trend.row import CONTENT_TYPES, PLATFORMS, Row, as_whole
from satirescout.rubrics.values import as_date, as_url

_Rule = tuple[Callable[[object], object], str]
_UTC_TIME = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d{1,9})?(Z|\+00:00)")


@cache
def _regions() -> frozenset[str]:
    from phonenumbers import SUPPORTED_REGIONS

    # The rest of ISO 3166-1 are territories with no telephone plan.
    return frozenset({*SUPPORTED_REGIONS, "AQ", "BV", "GS", "HM", "PN", "TF", "UM", "UNKNOWN"})


def _is_utc(value: object) -> bool:
    return isinstance(value, str) and bool(_UTC_TIME.fullmatch(value)) and as_date(value) is not None


def _is_ratio(value: object) -> bool:
    return (number := as_number(value)) is not None and number >= 0


def _one_of(values: tuple[str, ...]) -> _Rule:
    return (lambda value: value in values), f"one of {', '.join(values)}"


def _or_null(rule: _Rule) -> _Rule:
    return (lambda value: value is None or rule[0](value)), f"{rule[1]}, or null"


_TEXT: _Rule = (as_text, "a text")
_URL: _Rule = (as_url, "a web address")
_TEXTS: _Rule = (lambda value: isinstance(value, list) and all(map(as_text, value)), "a list of texts")
_COUNT = _or_null((lambda value: as_whole(value, 0) is not None, "a whole number from 0"))
_RATIO = _or_null((_is_ratio, "a number from 0"))
_REQUIRED: dict[str, _Rule] = {
    "trend_id": _TEXT,
    "platform": _one_of(PLATFORMS),
    "region": (lambda value: isinstance(value, str) and value in _regions(), 'an ISO code or "UNKNOWN"'),
    "content_type": _one_of(CONTENT_TYPES),
    "name": _TEXT,
    "rank": (lambda value: as_whole(value, 1), "a whole number from 1"),
    "views_or_posts": _COUNT,
    "growth_7d": _RATIO,
    "related_hashtags": _TEXTS,
    "source_url": _URL,
    "crawl_time": (_is_utc, "an ISO 8601 time in UTC"),
}
_OPTIONAL: dict[str, _Rule] = {
    "source_rank": _COUNT,
    "unit": _or_null(_one_of(get_args(Unit))),
    "growth_basis": _or_null(_one_of(get_args(GrowthBasis))),
    "spike_percent": _or_null((lambda value: as_number(value) is not None, "a number")),
    "direction": _one_of(get_args(Direction)),
    "forecast_7d": _RATIO,
    "themes": _TEXTS,
    "confidence": _one_of(get_args(Confidence)),
    "mirror_url": _or_null(_URL),
    "route": _or_null(_TEXT),
    "notes": _TEXTS,
}


def check_shape(row: Row) -> list[Fault]:
    if not isinstance(row.raw, dict):
        return [Fault("The record is not a JSON object", 10, ceiling=7)]
    absent = (name for name in _REQUIRED if name not in row.top)
    faults = [Fault(f"`{name}` is required, and absent", 3, ceiling=7) for name in absent]
    for rules, cost in ((_REQUIRED, 3), (_OPTIONAL, 1)):
        faults += [
            Fault(f"`{name}` is not {expected}", cost, ceiling=10 - cost)
            for name, (fits, expected) in rules.items()
            if name in row.top and not fits(row.top[name])
        ]
    return faults
