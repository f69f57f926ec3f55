"""Weigh how far a whole story's words suggest harm, which one sentence read alone cannot show."""

import math
from functools import cache

from satirescout.analysis.encoder import loading
from satirescout.analysis.linear import Features, Linear, load_weights
from satirescout.analysis.text import TokenizedText

WEIGHTS = "reader.words"
# The model estimates the share of stories in such words that need a hold.
_USUAL_SHARE, _SLOPE = 0.1, 12
# Log odds. Little is taken away, so that no amount of ordinary text can bury one grave sentence.
_LOWEST, _HIGHEST = -0.7, 2.5


def word_features(words: TokenizedText) -> Features:
    return Features(frozenset(), words.vocabulary, {})


@cache
def _model() -> Linear:
    with loading("reader"):
        return Linear(**load_weights(WEIGHTS))


def subject_odds(words: TokenizedText) -> float:
    """Return the factor by which the story's words change the odds that one of its sentences tells of harm."""
    share = _model().apply(word_features(words))
    return math.exp(min(max(_SLOPE * (share - _USUAL_SHARE), _LOWEST), _HIGHEST))
