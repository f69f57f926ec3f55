"""Fits the linear word models of `satirescout.analysis.drama`."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from sklearn.linear_model import Ridge

from satirescout.analysis.linear import Features, Linear


class Recipe(NamedTuple):
    """`title` and `measures` are how much those parts weigh against the body's words."""

    penalty: float
    title: float
    measures: float
    fewest_uses: int = 4


def fit(
    examples: Sequence[Features],
    targets: Sequence[float],
    recipe: Recipe,
    importance: Sequence[float] | None = None,
) -> Linear:
    """Ridge regression. Only terms that several posts use are kept, so no post can be read back."""
    title_terms, title = _terms([(e.title, e.title_scale()) for e in examples], recipe.fewest_uses)
    body_terms, body = _terms([(e.body, e.body_scale()) for e in examples], 2 * recipe.fewest_uses)
    names = sorted({name for example in examples for name in example.measures})
    measures = np.array([[example.measures.get(name, 0.0) for name in names] for example in examples])
    matrix = sparse.hstack([title * recipe.title, body, sparse.csr_matrix(measures * recipe.measures)])
    ridge = Ridge(alpha=recipe.penalty, solver="lsqr", tol=1e-8)
    ridge.fit(matrix.tocsr(), targets, sample_weight=importance)
    of_title, of_body, of_measures = np.split(ridge.coef_, np.cumsum([len(title_terms), len(body_terms)]))
    return Linear(
        bias=round(float(ridge.intercept_), 4),
        title=_named(title_terms, of_title * recipe.title),
        body=_named(body_terms, of_body),
        measures=_named(names, of_measures * recipe.measures),
    )


def _terms(bags: list[tuple[Any, float]], fewest_uses: int) -> tuple[list[str], Any]:
    uses = Counter(term for bag, _ in bags for term in bag)
    terms = sorted(term for term, count in uses.items() if count >= fewest_uses)
    column = {term: index for index, term in enumerate(terms)}
    columns = [sorted(column[term] for term in bag if term in column) for bag, _ in bags]
    lengths = [len(row) for row in columns]
    values = np.repeat([scale for _, scale in bags], lengths)
    indices = [index for row in columns for index in row]
    return terms, sparse.csr_matrix((values, indices, np.cumsum([0, *lengths])), (len(bags), len(terms)))


def _named(names: list[str], weights: Any) -> dict[str, float]:
    rounded = {name: round(float(weight), 4) for name, weight in zip(names, weights, strict=True)}
    return {name: weight for name, weight in rounded.items() if weight}
