"""`satirescout label`: label a golden set at the terminal."""

import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from satirescout.core.errors import ExitStatus, UsageError

if TYPE_CHECKING:
    from collections.abc import Sequence

    from satirescout.evaluation.label_fields import LabelField

_KEYS = "? explains, - leaves a field open, s skips the record, q stops"


def label(
    file: Annotated[Path, typer.Argument(help="Records to label, as JSON, JSONL or CSV.")],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="Default: FILE with .labels.jsonl added.")
    ] = None,
) -> None:
    """Label records by hand, for `grade --reference` and `benchmark --golden`."""
    from satirescout.analysis.themes import theme_finder
    from satirescout.cli.output import say
    from satirescout.core.config import Config
    from satirescout.evaluation.foreign_record import ForeignRecord
    from satirescout.evaluation.label_fields import LABEL_FIELDS, THEMES, themes_field
    from satirescout.evaluation.labelling import LabelFile, identity

    if "-" in (str(file), str(output)):
        raise UsageError("label needs real files: standard input is for your answers")
    records, complete = _read(file)
    output = output or file.with_name(f"{file.name}.labels.jsonl")
    if output.resolve() == file.resolve():
        raise UsageError(f"cannot keep the labels in {output}: it is the file being read")
    themes = {name: THEMES.get(name, "your team's own") for name in theme_finder(Config.load().file).names}
    fields = {**LABEL_FIELDS, "trend": (themes_field(themes),)}
    kept = LabelFile(output)
    if kept.repaired:
        say(f"The last line of {output} was unfinished; that record is asked again.")
    keys = [identity(ForeignRecord(record)) for record in records]
    if waiting := sum(key not in kept.done for key in keys):
        say(f"{waiting} of {len(records)} records to label. {_KEYS}.")
    with suppress(EOFError, KeyboardInterrupt):
        for place, (key, record) in enumerate(zip(keys, records, strict=True), 1):
            if key not in kept.done:
                _show(record, f"[{place}/{len(records)}]")
                if labels := _ask_all(fields[record["kind"]]):
                    kept.add(record, labels)
    done = sum(key in kept.done for key in keys)
    say("")
    say(f"{done} of {len(records)} records are labelled" + (f", in {output}." if done else "."))
    if done < len(records):
        say("Run the same command to go on.")
    raise typer.Exit(ExitStatus.OK if complete else ExitStatus.PARTIAL)


def _read(path: Path) -> tuple[list[dict[str, Any]], bool]:
    """Each record once, as it is to be shown; and whether every row gave one."""
    from satirescout.cli.display.terminal import show_error
    from satirescout.core.files import InputFileError
    from satirescout.core.files.tables import Skipped
    from satirescout.evaluation.foreign_record import KEY_COLUMNS, ForeignRecord, read_records
    from satirescout.evaluation.labelling import identity, without_predictions

    def shown(fields: dict[str, Any]) -> dict[str, Any]:
        record = ForeignRecord(fields)
        if (kind := record.kind) and record.title_key(kind):
            return without_predictions(record, kind)
        raise ValueError("it has no headline, post title or trend name")

    records: dict[object, dict[str, Any]] = {}
    skipped = Skipped()
    for record in skipped.read(read_records(path, KEY_COLUMNS, held=True), shown):
        records.setdefault(identity(ForeignRecord(record)), record)
    if not records:
        raise InputFileError(path, f"holds no record to label{skipped.in_brackets}")
    if skipped.count:
        show_error(f"{path}: {skipped}")
    return list(records.values()), not skipped.count


def _show(record: dict[str, Any], place: str) -> None:
    from satirescout.cli.output import say
    from satirescout.evaluation.foreign_record import ForeignRecord

    text = ForeignRecord(record).text
    origin = (
        "site",
        "section",
        "published_at",
        "subreddit",
        "platform",
        "community",
        "region",
        "url",
        "source_url",
    )
    say("")
    say(f"{place} {text('headline', 'title', 'name')}", "bold")
    say("  ".join(filter(None, map(text, origin))), "dim")
    for line in (text("body", "selftext") or "").splitlines():
        say(line)


def _ask_all(fields: "Sequence[LabelField]") -> dict[str, object] | None:
    """None when the record is skipped. Raises EOFError when the person stops."""
    from satirescout.cli.output import say

    labels: dict[str, object] = {}
    for field in fields:
        while field.name not in labels:
            answer = _answer(f"{field.name} ({field.hint}): ")
            if answer.lower() in ("q", "quit"):
                raise EOFError
            if answer.lower() in ("s", "skip"):
                return None
            if answer == "-":
                labels[field.name] = None
            elif answer in ("?", ""):
                for word, meaning in field.meanings.items():
                    say(f"  {word}: {meaning}")
                say(f"  {_KEYS}", "dim")
            else:
                try:
                    labels[field.name] = field.read(answer)
                except ValueError as error:
                    say(f"  Not understood: {error}", "yellow")
    return labels if any(value is not None for value in labels.values()) else None


def _answer(question: str) -> str:
    typer.echo(question, nl=False, err=True)
    if sys.stdin is None or not (line := sys.stdin.buffer.readline()):
        raise EOFError
    if not sys.stdin.isatty():
        typer.echo(err=True)
    return line.decode(errors="replace").strip("\ufeff").strip()
