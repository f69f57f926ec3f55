"""Typed `-a` arguments: forgiving about case and spaces, and loud about everything else."""

import os
import re
from collections.abc import Mapping
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, ValidationInfo
from pydantic_core import ErrorDetails

from satirescout.config import Config
from satirescout.errors import UsageError
from satirescout.spelling import suggest

_AGE = re.compile(r"(\d{1,5})\s*(h|hours?|d|days?|w|weeks?)(?: ago)?")
_UNITS = {"h": timedelta(hours=1), "d": timedelta(days=1), "w": timedelta(weeks=1)}
_YEAR_FIRST = re.compile(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)")


def split_list(value: object) -> list[str]:
    parts = value if isinstance(value, list | tuple) else str(value).replace("，", ",").split(",")
    return list(dict.fromkeys(filter(None, (str(part).strip() for part in parts))))


def _lower(value: object) -> object:
    return value.lower() if isinstance(value, str) else value


def _moment(value: object, info: ValidationInfo) -> datetime:
    text = str(value).lower()
    try:
        if age := _AGE.fullmatch(text):
            moment: datetime = (info.context or {})["config"].now() - int(age[1]) * _UNITS[age[2][0]]
        elif text.isdigit() and len(text) in (9, 10):
            moment = datetime.fromtimestamp(int(text), UTC)
        elif day := _YEAR_FIRST.fullmatch(text):
            moment = datetime(int(day[1]), int(day[2]), int(day[3]), tzinfo=UTC)
        else:
            moment = datetime.fromisoformat(text.upper())
        return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        raise ValueError(
            "write a date as 2026-12-01 or 2026-12-01T06:00:00Z, or an age as 36h or 7d"
        ) from None


def _files(value: object) -> list[Path]:
    # A name with a comma in it is one file, not a list.
    if isinstance(value, Path) or (isinstance(value, str) and os.path.isfile(value)):  # noqa: PTH113
        return [Path(value)]
    return [Path(os.path.expanduser(name)) for name in split_list(value)]  # noqa: PTH111


Files = Annotated[list[Path], BeforeValidator(_files)]
Lowered = BeforeValidator(_lower)
Moment = Annotated[datetime | None, BeforeValidator(_moment)]


class SpiderArguments(BaseModel):
    model_config = ConfigDict(extra="forbid")

    max_requests: int | None = Field(
        None, ge=1, description="Stop after this many requests. robots.txt and token requests are free."
    )

    @classmethod
    def parse(cls, given: Mapping[str, Any], config: Config) -> Self:
        """A blank value leaves the default. Names that start with `_` are Scrapyd's."""
        values = {}
        for spelled, value in given.items():
            name = spelled.strip().lower().replace("-", "_")
            if name.startswith("_"):
                continue
            if name not in cls.model_fields:
                raise UsageError(f"unknown argument {spelled!r}: {suggest(name, cls.model_fields)}")
            value = value.strip() if isinstance(value, str) else value
            if value is not None and value != "":
                values[name] = value
        try:
            return cls.model_validate(values, context={"config": config})
        except ValidationError as error:
            raise UsageError(_explain(error.errors()[0], values)) from None


def _explain(problem: ErrorDetails, values: Mapping[str, Any]) -> str:
    cause = problem["msg"].removeprefix("Value error, ")
    if not problem["loc"]:
        return cause
    name = str(problem["loc"][0])
    if problem["type"] == "literal_error":
        cause = suggest(str(problem["input"]), re.findall(r"'([^']+)'", problem["ctx"]["expected"]))
    elif problem["type"] == "int_parsing":
        cause = "expected a whole number"
    elif problem["type"] == "bool_parsing":
        cause = "expected true or false"
    return f"bad argument {name}={values[name]!r}: {cause.replace('Input should be', 'it must be')}"
