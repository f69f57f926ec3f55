"""Define the options that several commands take."""

from pathlib import Path
from typing import Annotated

import typer

from satirescout.core.errors import UsageError, suggest

_DOCUMENT_ENDINGS = {"pdf", "doc", "docx", "xls", "xlsx"}


def kind_of(word: str | None) -> str | None:
    """Check the name of a kind of record against the registry."""
    from satirescout.records.kinds import KINDS, kind_named

    if word is not None and kind_named(word) is None:
        raise UsageError(f"unknown kind {word!r}: {suggest(word, KINDS)}")
    return word and kind_named(word)


Output = Annotated[Path | None, typer.Option("--output", "-o", help="Write here, not to standard output.")]
Json = Annotated[bool, typer.Option("--json", help="Print only JSON on standard output.")]
Settings = Annotated[list[str] | None, typer.Option("--set", "-s", metavar="NAME=VALUE", help="A setting.")]
AlwaysJson = Annotated[bool, typer.Option("--json", hidden=True)]


def format_of(chosen: str | None, output: Path | None, as_json: bool, formats: tuple[str, ...]) -> str:
    """Choose the format that is named, else the output file's ending, else the first."""

    spellings = {"markdown": "md", "htm": "html", "excel": "xlsx"}
    ending = output.suffix[1:].lower() if output else ""
    ending = spellings.get(ending, ending)
    # Markdown under such a name would be a file that its program cannot open.
    if not (chosen or as_json) and "md" in formats and ending in _DOCUMENT_ENDINGS - set(formats):
        raise UsageError(f"cannot write a .{ending} file; end its name in one of {', '.join(formats)}")
    name = (chosen or ("json" if as_json else ending if ending in formats else formats[0])).strip().lower()
    name = spellings.get(name, name)
    if name not in formats:
        raise UsageError(f"unknown format {chosen!r}: {suggest(name, formats)}")
    if as_json and name != "json" and output is None:
        raise UsageError(f"--json and --format {name} cannot be used together")
    return name


def settings_of(pairs: list[str] | None) -> dict[str, str]:

    if bad := [pair for pair in pairs or [] if "=" not in pair]:
        raise UsageError(f"bad setting {bad[0]!r}: write -s NAME=VALUE")
    return dict(pair.split("=", 1) for pair in pairs or [])
