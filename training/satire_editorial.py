"""Fits the models of absurdity, type, elements, sketch value and evergreen.

A teacher that sees MiniLM vectors learns from the labels, then labels every other satire headline.
The built-in model learns from both, and so knows many words that no labelled headline has.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.linalg import solve
from scipy.sparse import csr_matrix, hstack
from sklearn.linear_model import Ridge

from satirescout.analysis.satire.classifiers.features import cue_features, ngram_features
from satirescout.analysis.satire.classifiers.semantic import vector_features
from training.labelled import Row
from training.satire_headlines import targets
from training.satire_matrices import Array, matrix
from training.satire_vectors import vectors

# The reference set defines the scales; the project's own labels only imitate it.
_REFERENCE_WEIGHT = 2.0
# Lets the teacher learn how far the reference set's averages lie from the others', and side with it.
_REFERENCE_SHIFT = 0.3
_TEACHER_PENALTY = 2.0
_STUDENT_PENALTY = 0.5
_SEMANTIC_PENALTY = 3.0
_MIN_ROWS = 6


@dataclass(frozen=True, slots=True)
class Lessons:
    """Labelled headlines come first, and the reference set first among them."""

    texts: list[str]
    labels: list[Row]
    references: int
    words: Any
    word_names: list[str]
    meanings: Array
    meaning_names: list[str]
    likeness: Any


def prepare(
    reference: dict[str, Row], own: dict[str, Row], satire: list[str], logits: dict[str, float]
) -> Lessons:
    labels = reference | {text: label for text, label in own.items() if text not in reference}
    texts = [*labels, *sorted(set(satire) - labels.keys())]
    cues = [cue_features(text, logits[text]) for text in texts]
    words, word_names = matrix(
        [ngram_features(text) | cue for text, cue in zip(texts, cues, strict=True)], _MIN_ROWS
    )
    cue_matrix, cue_names = matrix(cues)
    embedded = vectors(texts)
    meanings = hstack([csr_matrix(embedded), cue_matrix]).toarray()
    likeness = _likeness(words, embedded, len(labels))
    meaning_names = [*vector_features(embedded[0]), *cue_names]
    return Lessons(
        texts, [*labels.values()], len(reference), words, word_names, meanings, meaning_names, likeness
    )


def fit_builtin(lessons: Lessons, held_out: Any) -> Any:
    """`held_out` marks the labelled headlines that neither teacher nor student may see."""
    seen, truth, weights = _seen(lessons, held_out)
    mean = np.average(truth, axis=0, weights=weights)
    kernel = lessons.likeness[np.ix_(seen, seen)] + np.diag(_TEACHER_PENALTY / weights)
    is_reference = seen < lessons.references
    kernel += _REFERENCE_SHIFT * np.outer(is_reference, is_reference)
    dual = np.zeros((len(lessons.labels), truth.shape[1]), np.float32)
    dual[seen] = solve(kernel, truth - mean, assume_a="pos")
    shift = _REFERENCE_SHIFT * dual[: lessons.references].sum(axis=0)
    pupils = np.concatenate([seen, np.arange(len(lessons.labels), len(lessons.texts))])
    taught = (lessons.likeness @ dual + mean + shift)[pupils]
    return Ridge(_STUDENT_PENALTY, solver="sparse_cg", tol=1e-3).fit(lessons.words[pupils], taught)


def fit_semantic(lessons: Lessons, held_out: Any) -> Any:
    seen, truth, weights = _seen(lessons, held_out)
    marked = np.column_stack([lessons.meanings[seen], seen >= lessons.references])
    model = Ridge(_SEMANTIC_PENALTY).fit(marked, truth, sample_weight=weights)
    # The last column took up the shift of the project's own labels; without it, the model predicts the reference's.
    model.coef_ = model.coef_[:, :-1]
    model.n_features_in_ -= 1
    return model


def _seen(lessons: Lessons, held_out: Any) -> tuple[Any, Array, Array]:
    seen = np.flatnonzero(~held_out)
    truth = np.array([targets(lessons.labels[index]) for index in seen])
    return seen, truth, np.where(seen < lessons.references, _REFERENCE_WEIGHT, 1.0)


def _likeness(words: Any, embedded: Array, labelled: int) -> Any:
    """The teacher's kernel, of every headline against the labelled ones."""
    kernel = np.empty((len(embedded), labelled), np.float32)
    for start in range(0, len(embedded), 2000):
        block = slice(start, start + 2000)
        cosine = embedded[block] @ embedded[:labelled].T
        kernel[block] = (words[block] @ words[:labelled].T).toarray() + 1.5 * np.exp(cosine - 1)
    return kernel
