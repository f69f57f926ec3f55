"""Combine an engine's raw scores, and turn them into a prediction for each piece."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, Literal

import numpy as np

from satirescout.analysis.encoder import load_encoder
from satirescout.analysis.linear import load_weights
from satirescout.analysis.satire.classifiers.folding import fold
from satirescout.analysis.satire.classifiers.heads import (
    ABSURDITY_MIDDLE,
    ABSURDITY_UNIT,
    CLASSES,
    ELEMENTS,
    HEADS,
)
from satirescout.analysis.satire.classifiers.leads import quote_lead
from satirescout.analysis.satire.classifiers.linear import Scores
from satirescout.analysis.satire.classifiers.sources import (
    Lead,
    encode,
    linear_models,
    linear_scores,
    softmax,
)
from satirescout.analysis.satire.prediction import Excerpt, Prediction, Ratings, Staging
from satirescout.records.safety import SafetyCategory

# The least probability at which the notes state each thing. A lead must pass `quote_lead` too.
_SURE_DEVICE, _SURE_SETTING, _SURE_CAST, _SURE_LEAD = 0.9, 0.7, 0.75, 0.6
# Enough to suggest how to play a piece, which claims less than naming its device.
_LIKELY_DEVICE = 0.4
# The models learned from headlines. An opening sentence tells them its subject, but not how good its joke is.
_TOPIC_HEADS = ("satire_type", "target", "setting")
_OPENING_SHARE = 0.3
_SENSITIVE_OPENING = 0.6


class Classifier:
    """`builtin` is the linear models alone. `semantic` adds the encoder."""

    def __init__(self, name: Literal["builtin", "semantic"]) -> None:
        self.name = name
        # Now, so that a damaged file stops a crawl before its first request.
        linear_models()
        if name == "semantic":
            load_encoder("satire")
        calibration = load_weights("satire-calibration")[name]
        self._weights, self._bias = np.array(calibration["weights"]), np.array(calibration["bias"])
        self._thresholds: dict[str, float] = calibration["thresholds"]
        # Flagging, scoring and the story card each ask about the same piece.
        self.predict = lru_cache(256)(lambda excerpt: self.predict_all([excerpt])[0])

    def predict_all(self, excerpts: Sequence[Excerpt]) -> list[Prediction]:
        """Classify many pieces in one batch, each exactly as `predict` would."""
        texts = [text for excerpt in excerpts for text in excerpt if text is not None]
        read = dict(zip(texts, self._read([fold(text) for text in texts]), strict=True))
        return [
            self._decide(
                excerpt, *read[excerpt.headline], read[excerpt.opening][0] if excerpt.opening else None
            )
            for excerpt in excerpts
        ]

    def _read(self, folded: list[str]) -> list[tuple[Scores, Lead | None]]:
        linear = [self._bias + self._weights[0] * linear_scores(text) for text in folded]
        if self.name == "builtin":
            return [(scores, None) for scores in linear]
        return [
            (scores + self._weights[1] * encoded.scores, encoded.lead)
            for scores, encoded in zip(linear, encode(folded), strict=True)
        ]

    def _decide(
        self, excerpt: Excerpt, scores: Scores, lead: Lead | None, opening: Scores | None
    ) -> Prediction:
        in_headline, in_opening = _sensitivity(scores, self._thresholds["sensitive"]), None
        if opening is not None:
            in_opening = _sensitivity(opening, _SENSITIVE_OPENING)
            scores = scores.copy()
            for head in _TOPIC_HEADS:
                scores[HEADS[head]] += _OPENING_SHARE * (opening - scores)[HEADS[head]]
        elements = dict(zip(ELEMENTS, map(_sigmoid, scores[HEADS["absurd_elements"]]), strict=True))
        device = max(elements, key=elements.__getitem__)
        ratings = Ratings(
            satire_probability=round(_chance(scores, "satire"), 3),
            absurdity_score=ABSURDITY_MIDDLE + ABSURDITY_UNIT * scores[HEADS["absurdity_score"]].item(),
            satire_type=_choice(scores, "satire_type"),
            absurd_elements=tuple(
                name for name in ELEMENTS if elements[name] >= self._thresholds["absurd_elements"]
            ),
            adaptation_value=_choice(scores, "adaptation_value"),
            evergreen=_chance(scores, "evergreen") >= 0.5,
        )
        setting, cast = _choice(scores, "setting", _SURE_SETTING), _choice(scores, "cast", _SURE_CAST)
        is_sure = lead is not None and lead.probability >= _SURE_LEAD
        staging = Staging(
            device=device if elements[device] >= _SURE_DEVICE else None,
            likely_device=device if elements[device] >= _LIKELY_DEVICE else None,
            targets=dict(zip(CLASSES["target"], softmax(scores[HEADS["target"]]).tolist(), strict=True)),
            setting=setting,
            cast=int(cast) if cast else None,
            lead=quote_lead(excerpt.headline, lead) if lead and is_sure else None,
        )
        return Prediction(ratings, staging, in_headline, in_opening)


def _sensitivity(scores: Scores, threshold: float) -> SafetyCategory | None:
    return _choice(scores, "category") if _chance(scores, "sensitive") >= threshold else None


def _choice(scores: Scores, head: str, least: float = 0.0) -> Any:
    """The likeliest class, if it is that likely. With a threshold, "no scene" is left out of the choice."""
    names, logits = CLASSES[head], scores[HEADS[head]]
    if least:
        logits = np.where([name in ("none", "0") for name in names], -np.inf, logits)
    return names[logits.argmax()] if softmax(logits).max() >= least else None


def _chance(scores: Scores, head: str) -> float:
    return _sigmoid(scores[HEADS[head]].item())


def _sigmoid(logit: float) -> float:
    return (1 + math.tanh(logit / 2)) / 2
