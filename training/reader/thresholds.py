"""Fit, on the dev stories, the probability from which each of the reader's outputs counts."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from satirescout.analysis.reader.model import load_model
from satirescout.analysis.reader.predictions import tropes_of
from satirescout.analysis.reader.reading import Reading
from satirescout.analysis.story_cards.beats import choose_beats
from satirescout.analysis.story_cards.cast import find_cast
from training.labelled import Row
from training.reader import measures

# Set by hand. The holds' were read off the dev stories, the dev passages and the public sets' training rows.
FIXED = {
    "hold": 0.4,
    "comment_hold": 0.8,
    "phrase": 0.2,
    "sure_phrase": 0.05,
    "absurdist": 0.5,
    "notice": 0.5,
    # Above its best F1, since a false twist misleads more than none does.
    "twist": 0.32,
    "serial": 2.9,
}
START = FIXED | dict.fromkeys(("conflict", "ending", "principal", "tropes", "betrayal"), 0.3)
_GRID = [round(each, 2) for each in np.arange(0.04, 0.7, 0.02).tolist()]


def fit_thresholds(stories: list[Row], readings: list[Reading]) -> dict[str, float]:
    """Try values on the loaded model itself, so that what is scored is the product's own choice."""
    thresholds = load_model().thresholds

    def fit(name: str, score: Callable[[], float], grid: Sequence[float] = _GRID) -> None:
        def trial(value: float) -> float:
            thresholds[name] = value
            return score()

        thresholds[name] = measures.best(grid, trial)

    def beat(name: str, at: int) -> float:
        quoted = [choose_beats(story["title"], own)[at] for story, own in zip(stories, readings, strict=True)]
        return measures.beat_f1(stories, name, quoted)

    def cast() -> float:
        # Leaving out a principal misleads more than adding a minor part does.
        named, principal = measures.cast_scores(stories, [find_cast(each) for each in readings])
        return 3 * named + principal

    def betrayal() -> float:
        couples = [at for at, story in enumerate(stories) if story["subreddit"] == "relationship_advice"]
        given = [readings[at].types["betrayal"] >= thresholds["betrayal"] for at in couples]
        return measures.balanced_accuracy([stories[at]["type"] == "betrayal" for at in couples], given)

    for at, name in ((3, "ending"), (1, "conflict")):
        fit(name, partial(beat, name, at))
    fit("tropes", lambda: measures.trope_f1(stories, [tropes_of(each) for each in readings]))
    fit("principal", cast, _GRID[2:16:4])
    fit("betrayal", betrayal)
    return thresholds
