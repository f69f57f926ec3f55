"""Compute the raw scores that an engine combines: the linear models', and for `semantic` the encoder's."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from satirescout.analysis.encoder import load_encoder
from satirescout.analysis.satire.classifiers.features import cue_features, ngram_features
from satirescout.analysis.satire.classifiers.linear import LinearModel, Scores
from satirescout.analysis.satire.classifiers.tokens import word_tokens

_LONGEST_LEAD = 4


class Lead(NamedTuple):
    """The likeliest run of a folded headline's words to name its main character."""

    start: int
    end: int
    probability: float


class Encoded(NamedTuple):
    scores: Scores
    lead: Lead | None


@cache
def linear_models() -> tuple[LinearModel, LinearModel]:
    return LinearModel("satire-detector"), LinearModel("satire-editorial")


def linear_scores(folded: str) -> Scores:
    detector, editorial = linear_models()
    ngrams = ngram_features(folded)
    return np.concatenate([detector.score(ngrams), editorial.score(ngrams | cue_features(folded))])


def encode(folded: Sequence[str]) -> list[Encoded]:
    encoder = load_encoder("satire")
    tokens = [word_tokens(encoder.tokenizer, text) for text in folded]
    return [
        Encoded(outputs["scores"].astype(float), _lead(outputs["lead"][[0, *starts]].astype(float)))
        for outputs, (_, starts) in zip(encoder.run([ids for ids, _ in tokens]), tokens, strict=True)
    ]


def softmax(logits: Scores) -> Scores:
    odds: Scores = np.exp(logits - logits.max())
    return odds / float(odds.sum())


def _lead(logits: Scores) -> Lead | None:
    """`logits` has a first and a last column, and a row for "none" before those of the words."""
    pairs = np.outer(softmax(logits[:, 0]), softmax(logits[:, 1]))
    spans = np.tril(np.triu(pairs[1:, 1:]), _LONGEST_LEAD - 1)
    if not spans.any():
        return None
    first, last = divmod(int(spans.argmax()), len(spans))
    return Lead(first, last + 1, float(spans[first, last] / (spans.sum() + pairs[0, 0])))
