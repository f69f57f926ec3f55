"""`satirescout analyze`: an analysis with no crawl, one JSON line out for each line in."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

from satirescout.cli.options import AlwaysJson, Output
from satirescout.errors import ExitStatus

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


def _text(fields: dict[str, Any], *names: str) -> str | None:
    from satirescout.records.fields import clean_text

    values = (fields.get(name) for name in names)
    texts = (clean_text(str(value)) for value in values if isinstance(value, str | int | float))
    return next((text for text in texts if isinstance(text, str)), None)


def _each_text(
    path: Path,
    output: Path | None,
    analyse: Callable[[str, dict[str, Any]], dict[str, Any]],
    blank: dict[str, Any],
) -> None:
    """A row with no text still gets its line, so that output and input stay aligned."""
    from satirescout.cli.output import json_lines
    from satirescout.display.terminal import show_error
    from satirescout.files import BadRow, CutShort, FileProblem, read_rows

    done = skipped = 0
    with json_lines(output, spare=path) as write:
        try:
            for row in read_rows(path, _TEXT_COLUMNS, plain="text"):
                text = None if isinstance(row, BadRow) else _text(row.fields, *_TEXT_COLUMNS)
                if text and not isinstance(row, BadRow):
                    done += 1
                    write({"text": text, **analyse(text, row.fields)})
                    continue
                skipped += 1
                cause = f"row {row.number}: {row.cause if isinstance(row, BadRow) else 'it has no text'}"
                show_error(f"{path}, {cause}")
                write({"text": None, **blank, "notes": [cause]})
        except CutShort as problem:
            skipped += 1
            show_error(str(problem))
    if not done:
        raise FileProblem(path, "has no row with a text")
    if skipped:
        raise typer.Exit(ExitStatus.PARTIAL)


@app.command()
def satire(file: TextFile, output: Output = None, _json: AlwaysJson = False) -> None:
    """Satire or news, and the joke's premise, target and sketch value. A `body` column is read too."""
    from satirescout.analysis.satire.engine import Subject, analyse
    from satirescout.analysis.satire.judges import load_judge
    from satirescout.analysis.satire.screening import assess_piece
    from satirescout.config import Config
    from satirescout.records import SatireAnalysis

    config = Config.load()
    judge = load_judge(config.judge_name, config.semantic_model)

    def analyse_row(text: str, fields: dict[str, Any]) -> dict[str, Any]:
        body = _text(fields, "body")
        analysis = analyse(Subject(text, body), judge, config.lang)
        return {**analysis.model_dump(), "safety": assess_piece(text, body).model_dump()}

    _each_text(file, output, analyse_row, {**SatireAnalysis().model_dump(), "safety": None})


@app.command()
def themes(file: TextFile, output: Output = None, _json: AlwaysJson = False) -> None:
    """The story themes of titles, search phrases and hashtags."""
    from satirescout.analysis.themes import theme_finder
    from satirescout.config import Config

    finder = theme_finder(Config.load().team)
    _each_text(file, output, lambda text, _: {"themes": finder.find(text)}, {"themes": []})
