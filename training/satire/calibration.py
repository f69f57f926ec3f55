"""Weigh each engine's sources and set its thresholds, on train headlines that no model was fitted on."""

from typing import Any

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, log_softmax
from sklearn.metrics import f1_score

from satirescout.analysis.satire.classifiers.heads import CLASSES, HEADS, WIDTH
from satirescout.analysis.satire.classifiers.sources import encode, linear_scores
from satirescout.analysis.satire.screening import assess_piece
from training.artefacts import write_weights
from training.satire.headlines import Headline, balance, truth
from training.satire.matrices import Array

# The share of harmless headlines that may be flagged, by phrases and the engine together.
_FALSE_ALARMS = 0.055


def calibrate(headlines: list[Headline]) -> None:
    linear = np.array([linear_scores(headline.text) for headline in headlines])
    encoded = np.array([each.scores for each in encode([headline.text for headline in headlines])])
    engines = {"builtin": np.array([linear]), "semantic": np.array([linear, encoded])}
    write_weights(
        "satire-calibration", {name: _calibration(sources, headlines) for name, sources in engines.items()}
    )


def _calibration(sources: Array, headlines: list[Headline]) -> dict[str, Any]:
    labels = truth(headlines)
    is_reference = np.array([headline.is_reference for headline in headlines])
    weights, bias = np.zeros((len(sources), WIDTH)), np.zeros(WIDTH)
    for name, span in HEADS.items():
        rows = ~np.isnan(labels[:, span.start])
        if name == "satire":
            rows = ~is_reference
        elif (rows & is_reference).any():
            rows &= is_reference
        chosen = [headline for headline, row in zip(headlines, rows, strict=True) if row]
        importance = balance(chosen) if name == "satire" else np.ones(len(chosen))
        shares, bias[span] = _fit_head(name, sources[:, rows, span], labels[rows, span], importance)
        weights[:, span] = shares[:, None]
    chances = expit(bias + (weights[:, None] * sources).sum(axis=0))
    elements = HEADS["absurd_elements"]
    thresholds = {
        "absurd_elements": _best_threshold(chances[is_reference, elements], labels[is_reference, elements]),
        "sensitive": _flagging_threshold(chances[:, HEADS["sensitive"].start], headlines),
    }
    return {"weights": weights.round(4).tolist(), "bias": bias.round(4).tolist(), "thresholds": thresholds}


def _fit_head(name: str, sources: Array, labels: Array, importance: Array) -> tuple[Array, Array]:
    """Fit one weight for each source, and one bias for each output."""

    def loss(parameters: Array) -> float:
        shares, bias = np.split(parameters, [len(sources)])
        scores = np.tensordot(shares, sources, 1) + bias
        if name in CLASSES:
            each = -labels * log_softmax(scores, axis=1)
        elif name == "absurdity_score":
            each = np.hypot(scores - labels, 0.2)
        else:
            each = np.logaddexp(0, scores) - labels * scores
        # The penalty keeps the bias of a class that these rows lack from running away.
        return float(importance @ each.sum(axis=1) + 0.5 * np.var(bias) * len(bias))

    start = np.r_[np.full(len(sources), 0.5), np.zeros(labels.shape[1])]
    bounds = [(0, None)] * len(sources) + [(None, None)] * labels.shape[1]
    fitted = minimize(loss, start, bounds=bounds).x
    return fitted[: len(sources)], fitted[len(sources) :]


def _best_threshold(chances: Array, labels: Array) -> float:
    """The best threshold for F1 is half the best F1, when the probabilities are calibrated."""
    return round(
        float(max(f1_score(labels, chances >= cut, average="micro") for cut in np.arange(0.2, 0.5, 0.02)))
        / 2,
        3,
    )


def _flagging_threshold(chances: Array, headlines: list[Headline]) -> float:
    harmless = [
        1.0 if assess_piece(headline.text).needs_review else chance
        for chance, headline in zip(chances, headlines, strict=True)
        if headline.label.get("sensitive") is False
    ]
    return round(float(np.quantile(harmless, 1 - _FALSE_ALARMS)), 3)
