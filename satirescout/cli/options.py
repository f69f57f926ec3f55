"""Define the options that several commands take."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer


class Kind(StrEnum):
    REDDIT = "reddit"
    SATIRE = "satire"
    TREND = "trend"
    TRENDS = "trends"

    @property
    def of_record(self) -> str:
        """The spider is `trends` and its record is a `trend`; either is understood."""
        return self.value.removesuffix("s")


Output = Annotated[Path | None, typer.Option("--output", "-o", help="Write here, not to standard output.")]
Json = Annotated[bool, typer.Option("--json", help="Print only JSON on standard output.")]
Settings = Annotated[list[str] | None, typer.Option("--set", "-s", metavar="NAME=VALUE", help="A setting.")]
AlwaysJson = Annotated[bool, typer.Option("--json", hidden=True)]


def format_of(chosen: str | None, output: Path | None, as_json: bool, formats: tuple[str, ...]) -> str:
    """The format named, else the output file's ending, else the first."""
    from satirescout.core.errors import UsageError, suggest

    spellings = {"markdown": "md", "htm": "html", "excel": "xlsx"}
    ending = output.suffix[1:].lower() if output else ""
    ending = spellings.get(ending, ending)
    name = (chosen or ("json" if as_json else ending if ending in formats else formats[0])).strip().lower()
    name = spellings.get(name, name)
    if name not in formats:
        raise UsageError(f"unknown format {chosen!r}: {suggest(name, formats)}")
    if as_json and name != "json" and output is None:
        raise UsageError(f"--json and --format {name} cannot be used together")
    return name


def settings_of(pairs: list[str] | None) -> dict[str, str]:
    from satirescout.core.errors import UsageError

    if bad := [pair for pair in pairs or [] if "=" not in pair]:
        raise UsageError(f"bad setting {bad[0]!r}: write -s NAME=VALUE")
    return dict(pair.split("=", 1) for pair in pairs or [])
