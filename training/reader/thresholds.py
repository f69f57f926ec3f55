"""Fit, on the dev stories, the probability from which each of the reader's outputs counts."""

from collections.abc import Callable

import numpy as np

from satirescout.analysis.reader.model import load_model
from satirescout.analysis.reader.predictions import tropes_of
from satirescout.analysis.reader.reading import Reading
from satirescout.analysis.story_cards.beats import choose_beats
from training.labelled import Row
from training.reader import measures

# Set by hand. The holds' were read off the dev stories, the dev passages and the public sets' training rows.
FIXED = {
    "hold": 0.45,
    "comment_hold": 0.8,
    "phrase": 0.2,
    "self_harm_phrase": 0.05,
    "absurdist": 0.5,
    "notice": 0.5,
    # Above their best F1 on the dev stories, since a false twist or ending misleads more than none does.
    "twist": 0.34,
    "ending": 0.56,
    "principal": 0.28,
    "serial": 2.9,
}
START = FIXED | dict.fromkeys(("conflict", "tropes", "betrayal"), 0.3)
_GRID = [round(each, 2) for each in np.arange(0.04, 0.7, 0.02).tolist()]


def fit_thresholds(stories: list[Row], readings: list[Reading]) -> dict[str, float]:
    """Try values on the loaded model itself, so that what is scored is the product's own choice."""
    thresholds = load_model().thresholds

    def fit(name: str, score: Callable[[], float]) -> None:
        def trial(value: float) -> float:
            thresholds[name] = value
            return score()

        thresholds[name] = measures.best(_GRID, trial)

    def conflict() -> float:
        beats = [choose_beats(story["title"], own) for story, own in zip(stories, readings, strict=True)]
        return measures.beat_f1(stories, "conflict", [each.conflict for each in beats])

    def betrayal() -> float:
        couples = [at for at, story in enumerate(stories) if story["subreddit"] == "relationship_advice"]
        given = [readings[at].types["betrayal"] >= thresholds["betrayal"] for at in couples]
        return measures.balanced_accuracy([stories[at]["type"] == "betrayal" for at in couples], given)

    fit("conflict", conflict)
    fit("tropes", lambda: measures.trope_f1(stories, [tropes_of(each) for each in readings]))
    fit("betrayal", betrayal)
    return thresholds
