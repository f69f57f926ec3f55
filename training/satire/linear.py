"""Fit the linear satire models: the detector, and the editorial model that the encoder helps to teach."""

import numpy as np
from scipy.special import expit, softmax
from sklearn.linear_model import LogisticRegression, Ridge

from satirescout.analysis.satire.classifiers.features import cue_features, ngram_features
from satirescout.analysis.satire.classifiers.heads import CLASSES, HEADS
from satirescout.analysis.satire.classifiers.sources import encode
from training.satire.headlines import Headline, balance, truth
from training.satire.matrices import Array, matrix, write_linear

_DETECTOR_C, _DETECTOR_STEP = 5.0, 0.1
_PENALTY, _STEP, _MIN_ROWS = 1.5, 0.03, 6


def fit_detector(headlines: list[Headline]) -> None:
    features, names = matrix([ngram_features(headline.text) for headline in headlines], min_rows=3)
    satire = np.array([headline.satire for headline in headlines])
    # Scaling a feature by how one-sided it is eases the penalty on the telling ones.
    present = features.sign()
    shares = [np.asarray(present[side].sum(axis=0)).ravel() + 4 for side in (satire, ~satire)]
    scale = np.sqrt(0.15 + np.abs(np.log((shares[0] / shares[0].sum()) / (shares[1] / shares[1].sum()))))
    model = LogisticRegression(
        C=_DETECTOR_C, solver="liblinear", dual=True, tol=0.01, max_iter=300, random_state=0
    )
    model.fit(features.multiply(scale).tocsr(), satire, sample_weight=balance(headlines))
    write_linear("satire-detector", names, model.coef_ * scale, model.intercept_, _DETECTOR_STEP)


def fit_editorial(jokes: list[Headline]) -> None:
    """Where a joke has no label, the encoder's opinion stands in, so the model knows twice as many headlines."""
    labels = truth(jokes)
    labels = np.where(np.isnan(labels), _opinions(jokes), labels)[:, HEADS["satire"].stop :]
    features, names = matrix(
        [ngram_features(joke.text) | cue_features(joke.text) for joke in jokes], _MIN_ROWS
    )
    model = Ridge(_PENALTY, solver="sparse_cg", tol=3e-3).fit(features, labels)
    write_linear("satire-editorial", names, model.coef_, model.intercept_, _STEP)


def _opinions(jokes: list[Headline]) -> Array:
    scores = np.array([encoded.scores for encoded in encode([joke.text for joke in jokes])])
    for name, span in HEADS.items():
        if name != "absurdity_score":
            scores[:, span] = softmax(scores[:, span], axis=1) if name in CLASSES else expit(scores[:, span])
    return scores
