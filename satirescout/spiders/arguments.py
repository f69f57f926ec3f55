"""Parse `-a` arguments into a typed model, forgiving case and spaces and rejecting all else."""

import os
import re
from collections.abc import Mapping
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    ValidationInfo,
    model_validator,
)
from pydantic_core import ErrorDetails

from satirescout.core.config import Config
from satirescout.core.dates import parse_date
from satirescout.core.errors import UsageError, suggest
from satirescout.sources.articles import host_of

_BETWEEN_FEEDS = re.compile(r"[,，][,\s]*(?=\w+://)|,\s+")


def split_list(value: object) -> list[str]:
    parts = value if isinstance(value, list | tuple) else str(value).replace("，", ",").split(",")
    return list(dict.fromkeys(filter(None, (str(part).strip() for part in parts))))


def _lower(value: object) -> object:
    return value.lower() if isinstance(value, str) else value


def _moment(value: object, info: ValidationInfo) -> datetime:
    return parse_date(value, (info.context or {})["config"].now())


def _files(value: object) -> list[Path]:
    # A name with a comma in it is one file, not a list.
    if isinstance(value, Path) or (isinstance(value, str) and os.path.isfile(value)):  # noqa: PTH113
        return [Path(value)]
    return [Path(os.path.expanduser(name)) for name in split_list(value)]  # noqa: PTH111


def _feed_urls(value: object) -> list[str]:
    # A comma parts two feeds only before an address: `?categories=2,3` is one.
    urls = split_list(_BETWEEN_FEEDS.split(value.strip(", ")) if isinstance(value, str) else value)
    if not all(map(host_of, urls)):
        raise ValueError("expected an http or https URL; a saved feed goes in file")
    return urls


FeedUrls = Annotated[list[str], BeforeValidator(_feed_urls)]
Files = Annotated[list[Path], BeforeValidator(_files)]
Lowered = BeforeValidator(_lower)
DateArgument = Annotated[datetime | None, BeforeValidator(_moment)]


class SpiderArguments(BaseModel):
    model_config = ConfigDict(extra="forbid")

    only_new: bool = Field(False, description="Skip what the library already holds.")
    max_requests: int | None = Field(
        None, ge=1, description="Stop after this many requests. robots.txt and token requests are free."
    )

    @model_validator(mode="after")
    def _check_shared_fields(self) -> Self:
        """Read a `file` whole unless `limit` is given, and keep `since` before `until`, in any spider that has them."""
        given = vars(self)
        if given.get("file") and "limit" not in self.model_fields_set:
            self.limit = 0
        if given.get("since") and given.get("until") and given["since"] >= given["until"]:
            raise ValueError("since must be earlier than until")
        return self

    @classmethod
    def parse(cls, given: Mapping[str, Any], config: Config) -> Self:
        """Validate the arguments. A blank value leaves the default, and names that start with `_` are Scrapyd's."""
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
