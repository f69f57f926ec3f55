"""Read a story once with the fine-tuned encoder, for its holds, card and rank."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from satirescout.analysis.reader.reading import Reading, Sentences

# These import on first use, so that the fast engine and `--help` load neither NumPy nor a model.


def read_story(title: str, body: str | None) -> "Reading":
    from satirescout.analysis.reader import reading

    return reading.read_story(title, body or None)


def read_comments(texts: list[str]) -> list["Sentences"]:
    from satirescout.analysis.reader import reading

    return reading.read_comments(tuple(texts))


def threshold(output: str) -> float:
    """Return the probability from which one of the model's outputs counts."""
    from satirescout.analysis.reader.model import load_model

    return load_model().thresholds[output]
