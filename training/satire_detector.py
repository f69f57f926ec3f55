"""Fits the model that tells satire from real news."""

from collections import Counter
from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegression

from satirescout.analysis.satire.classifiers.features import ngram_features
from satirescout.analysis.satire.classifiers.linear import Linear
from training.labelled import fold_of
from training.satire_headlines import Headline
from training.satire_matrices import Array, matrix, quantise

_FOLDS = 4
_C = 5.0
_STEP = 0.1


def fit_detector(headlines: list[Headline]) -> tuple[Linear, dict[str, float]]:
    """The model, and each headline's logit from a model that did not see it, for the models on top."""
    features, names = matrix([ngram_features(headline.text) for headline in headlines], min_rows=3)
    satire = np.array([headline.satire for headline in headlines])
    weights = _balance(headlines)
    folds = np.array([fold_of(headline.text, _FOLDS) for headline in headlines])
    logits = np.zeros(len(headlines))
    for fold in range(_FOLDS):
        seen = folds != fold
        logits[~seen] = _fit(features[seen], satire[seen], weights[seen]).decision_function(features[~seen])
    model = _fit(features, satire, weights)
    unseen = {headline.text: float(logit) for headline, logit in zip(headlines, logits, strict=True)}
    return quantise(names, model.coef_, model.intercept_, _STEP), unseen


def _fit(features: Any, satire: Any, weights: Array) -> Any:
    # Scaling a feature by how one-sided it is eases the penalty on the telling ones.
    present = features.sign()
    shares = [np.asarray(present[side].sum(axis=0)).ravel() + 4 for side in (satire, ~satire)]
    scale = np.sqrt(0.15 + np.abs(np.log((shares[0] / shares[0].sum()) / (shares[1] / shares[1].sum()))))
    model = LogisticRegression(C=_C, solver="liblinear", dual=True, tol=0.01, max_iter=300, random_state=0)
    model.fit(features.multiply(scale).tocsr(), satire, sample_weight=weights)
    model.coef_ = model.coef_ * scale
    return model


def _balance(headlines: list[Headline]) -> Array:
    """Satire and news weigh the same within each set."""
    sets = Counter(headline.dataset for headline in headlines)
    classes = Counter((headline.dataset, headline.satire) for headline in headlines)
    return np.array([sets[row.dataset] / (2 * classes[row.dataset, row.satire]) for row in headlines])
