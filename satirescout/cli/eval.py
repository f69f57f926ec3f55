"""`satirescout eval`: measure a model's question-and-answer accuracy."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from satirescout.cli.options import Json


def evaluate_command(
    dataset: Annotated[
        Path | None,
        typer.Argument(help="JSON, JSONL or CSV of question and gold_answer; else 20 bundled questions."),
    ] = None,
    model: Annotated[str, typer.Option(help="rules, llm or package.module:function.")] = "rules",
    timeout: Annotated[float, typer.Option(help="Seconds allowed for each answer.")] = 30,
    as_json: Json = False,
) -> None:
    """Question-and-answer accuracy of a model."""
    from satirescout.cli.output import emit
    from satirescout.core.errors import UsageError
    from satirescout.core.files import InputFileError
    from satirescout.evaluation import evaluate as core

    path = dataset or core.default_dataset()
    try:
        questions = core.checked(path, _rows(path))
        with core.open_model(_endpoint_model() if model.strip().lower() == "llm" else model, timeout) as ask:
            result = core.evaluate(ask, questions)
    except (core.BadInput, InputFileError) as error:
        raise UsageError(str(error)) from None
    emit(core.render(result, as_json).encode())


def _rows(path: Path) -> Iterator[tuple[int, object]]:
    from satirescout.core.errors import UsageError
    from satirescout.core.files import BadRow, read_rows
    from satirescout.evaluation.evaluate import COLUMNS

    for row in read_rows(path, COLUMNS, held=True):
        if isinstance(row, BadRow):
            raise UsageError(f"{path}: row {row.number}: {row.cause}")
        yield row.number, row.fields


def _endpoint_model() -> str:
    from satirescout.analysis.llm import require_endpoint
    from satirescout.core.config import Config

    require_endpoint(Config.load())
    return f"{__name__}:{ask_endpoint.__name__}"


def ask_endpoint(question: str) -> str:
    """Send a question to the endpoint, from the model's process, which reads the same environment."""
    from satirescout.analysis.llm import answer_question
    from satirescout.core.config import Config

    return answer_question(Config.load(), question)
