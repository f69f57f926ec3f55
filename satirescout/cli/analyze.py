"""`satirescout analyze`: an analysis with no crawl, one JSON line out for each line in."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from datetime import date
from itertools import islice, starmap, tee
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

import typer

from satirescout.cli.options import AlwaysJson, Output
from satirescout.core.errors import ExitStatus

if TYPE_CHECKING:
    from satirescout.analysis.satire.engine import Subject
    from satirescout.core.config import Config
    from satirescout.core.files import TruncatedFileError
    from satirescout.records import SatireAnalysis

app = typer.Typer(
    help="Analyse the texts in a file, with no crawl.", no_args_is_help=True, rich_markup_mode=None
)

TextFile = Annotated[
    Path,
    typer.Argument(
        metavar="FILE", help="JSONL, JSON or CSV with a `text` column, or plain lines; - is stdin."
    ),
]

_TEXT_COLUMNS = ("text", "headline", "title", "name")
_BATCH_ROWS = 512


class _Row(NamedTuple):
    text: str
    fields: dict[str, Any]


def _text(fields: dict[str, Any], *names: str) -> str | None:
    from satirescout.records.fields import clean_text

    values = (fields.get(name) for name in names)
    texts = (clean_text(str(value)) for value in values if isinstance(value, str | int | float))
    return next((text for text in texts if isinstance(text, str)), None)


def _rows(path: Path) -> Iterator["_Row | str | TruncatedFileError"]:
    """Each row, or why it has no text."""
    from satirescout.core.files import BadRow, TruncatedFileError, read_rows
    from satirescout.records.fields import MAX_TEXT_CHARACTERS
    from satirescout.sources.exchange import ParseFailure
    from satirescout.sources.trends.google.exports import is_export, read_export

    if is_export(path):
        for found in read_export(path, date.max):
            yield found.cause if isinstance(found, ParseFailure) else _Row(found.name, {})
        return
    try:
        for row in read_rows(path, _TEXT_COLUMNS, plain="text"):
            if isinstance(row, BadRow):
                yield f"row {row.number}: {row.cause}"
            elif not (text := _text(row.fields, *_TEXT_COLUMNS)):
                yield f"row {row.number}: it has no text"
            elif max(len(text), len(_text(row.fields, "body") or "")) > MAX_TEXT_CHARACTERS:
                yield f"row {row.number}: its text is over {MAX_TEXT_CHARACTERS:,} characters, which is the limit"
            else:
                yield _Row(text, row.fields)
    except TruncatedFileError as problem:
        yield problem


def _each_text(
    path: Path,
    output: Path | None,
    analyse: Callable[[Iterator[_Row]], Iterator[dict[str, Any]]],
    blank: dict[str, Any],
) -> None:
    """A row with no text still gets its line, so that output and input stay aligned. `analyse` may read ahead."""
    from satirescout.cli.display.terminal import show_error
    from satirescout.cli.output import json_lines
    from satirescout.core.files import InputFileError

    done = skipped = 0
    rows, ahead = tee(_rows(path))
    results = analyse(row for row in ahead if isinstance(row, _Row))
    with json_lines(output, spare=path) as write:
        for row in rows:
            if isinstance(row, _Row):
                done += 1
                write({"text": row.text, **next(results)})
                continue
            skipped += 1
            if isinstance(row, str):
                show_error(f"{path}, {row}")
                write({"text": None, **blank, "notes": [row]})
            else:
                show_error(str(row))
    if not done:
        raise InputFileError(path, "has no row with a text")
    if skipped:
        raise typer.Exit(ExitStatus.PARTIAL)


def _analyse_with_llm(config: "Config", subjects: Iterable["Subject"]) -> list["SatireAnalysis"]:
    from satirescout.analysis.llm import analyse_many
    from satirescout.cli.output import say
    from satirescout.library.library import Library

    with Library.required(config) if config.library_location else nullcontext() as library:
        analyses = analyse_many(config, subjects, library.kv if library else None)
    if failed := [analysis for analysis in analyses if analysis.engine != "llm"]:
        say(f"For {len(failed)} of {len(analyses)} texts, {failed[0].notes[-1]}.", "yellow")
    return analyses


@app.command()
def satire(file: TextFile, output: Output = None, _json: AlwaysJson = False) -> None:
    """Satire or news, and the joke's premise, target and sketch value. A `body` column is read too."""
    from satirescout.analysis.llm import require_endpoint
    from satirescout.analysis.satire.classifiers import load_classifier
    from satirescout.analysis.satire.engine import Subject, describe, flag_piece
    from satirescout.core.config import Config
    from satirescout.records import SatireAnalysis

    config = Config.load()
    classifier = load_classifier(config.classifier_name)
    if config.engine == "llm":
        require_endpoint(config)

    def analyse_rows(rows: Iterator[_Row]) -> Iterator[dict[str, Any]]:
        pieces, ahead = tee((row.text, _text(row.fields, "body") or None) for row in rows)
        answers = iter(_analyse_with_llm(config, starmap(Subject, ahead)) if config.engine == "llm" else ())
        del ahead  # A tee keeps every row until both of its halves have passed it.
        while batch := list(islice(pieces, _BATCH_ROWS)):
            subjects = list(starmap(Subject, batch))
            predictions = classifier.predict_all([subject.excerpt for subject in subjects])
            for (headline, body), subject, prediction in zip(batch, subjects, predictions, strict=True):
                analysis = next(answers, None) or describe(subject, prediction, classifier.name, config.lang)
                yield {**analysis.model_dump(), "safety": flag_piece(headline, body, prediction).model_dump()}

    _each_text(file, output, analyse_rows, {**SatireAnalysis().model_dump(), "safety": None})


@app.command()
def themes(file: TextFile, output: Output = None, _json: AlwaysJson = False) -> None:
    """The story themes of titles, search phrases and hashtags."""
    from satirescout.analysis.themes import theme_finder
    from satirescout.core.config import Config

    finder = theme_finder(Config.load().file)
    _each_text(file, output, lambda rows: ({"themes": finder.find(row.text)} for row in rows), {"themes": []})
