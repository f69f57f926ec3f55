"""Learn an editor's taste from marked stories, by ridge regression on their vectors, sources and conflicts."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import median
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from satirescout.analysis.embedding import Vectors, unit

Outcome = Literal["starred", "used", "many_views", "few_views", "rejected"]

_TARGETS = {"starred": 1.0, "used": 1.5, "rejected": -1.0}
# What each doubling of a production's views adds to its target, against the team's median, and the limits of that.
_PER_DOUBLING, _WORST_RESULT, _BEST_RESULT = 0.5, -2.5, 1.5
_NOTABLE_RESULT = 0.5
_RIDGE, _FACET_WEIGHT = 2.0, 0.3
# Part of the mean target is removed, or an editor who rejects much would seem to dislike all that scores well.
_MEAN_REMOVED = 0.5
_POINTS_PER_TARGET, MOST_POINTS = 30, 15
_ALIKE = 0.25


class Traits(NamedTuple):
    vector: Vectors
    facets: frozenset[str]


class Example(NamedTuple):
    traits: Traits
    verdict: str
    views: int | None = None


class Move(NamedTuple):
    points: float
    alike: Counter[Outcome]
    """The marked stories that it resembles and that pull the same way, by what became of them."""


class TasteModel:
    def __init__(self, examples: Mapping[int, Example], background: Sequence[Traits]) -> None:
        """`examples` are by story number. `background` is a sample of the library, which says what is ordinary."""
        self._mean = np.mean([each.vector for each in background], axis=0)
        counts = Counter(facet for each in background for facet in each.facets)
        self._facets = sorted({facet for each in examples.values() for facet in each.traits.facets})
        self._shares = np.array([counts[facet] / len(background) for facet in self._facets])
        self._rows = {number: row for row, number in enumerate(examples)}
        self._outcomes, raw = zip(*_targets(list(examples.values())), strict=True)
        targets = np.array(raw) - _MEAN_REMOVED * np.mean(raw)
        self._features = features = self._featurise([each.traits for each in examples.values()])
        inverse = np.linalg.inv(features @ features.T + _RIDGE * np.eye(len(features)))
        duals = inverse @ targets
        self._weights = features.T @ duals
        # So that a story's own mark does not move it.
        self._left_out = targets - duals / np.diag(inverse)

    def moves(self, stories: Mapping[int, Traits]) -> dict[int, Move]:
        if not stories:
            return {}
        features, size = self._featurise(list(stories.values())), len(self._mean)
        is_alike = features[:, :size] @ self._features[:, :size].T >= _ALIKE
        moves = {}
        for number, predicted, alike in zip(stories, features @ self._weights, is_alike, strict=True):
            own = self._rows.get(number)
            liking = float(predicted if own is None else self._left_out[own])
            outcomes = (self._outcomes[row] for row in np.flatnonzero(alike) if row != own)
            moves[number] = Move(
                max(-MOST_POINTS, min(MOST_POINTS, _POINTS_PER_TARGET * liking)),
                Counter(each for each in outcomes if (each in ("rejected", "few_views")) == (liking < 0)),
            )
        return moves

    def _featurise(self, stories: Sequence[Traits]) -> NDArray[np.float64]:
        vectors = unit(np.array([each.vector for each in stories]) - self._mean)
        facets = np.array([[facet in each.facets for facet in self._facets] for each in stories])
        return np.hstack([vectors, _FACET_WEIGHT * (facets - self._shares)])


def _targets(examples: Sequence[Example]) -> list[tuple[str, float]]:
    usual = median([math.log2(1 + each.views) for each in examples if each.views is not None] or [0])
    targets = []
    for each in examples:
        outcome, result = each.verdict, 0.0
        if each.views is not None and each.verdict != "rejected":
            result = max(
                _WORST_RESULT, min(_BEST_RESULT, _PER_DOUBLING * (math.log2(1 + each.views) - usual))
            )
            if abs(result) >= _NOTABLE_RESULT:
                outcome = "many_views" if result > 0 else "few_views"
        targets.append((outcome, _TARGETS[each.verdict] + result))
    return targets
