"""Turn named features into a matrix, and fitted weights into the package's int8 linear models."""

from collections import Counter
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from satirescout.analysis.satire.classifiers.features import Features
from training.artefacts import MODELS

Array = NDArray[np.float64]


def matrix(features: list[Features], min_rows: int = 1) -> tuple[Any, list[str]]:
    """A sparse matrix of the features that occur often enough, and their names."""
    counts = Counter(name for row in features for name in row)
    names = sorted(name for name, count in counts.items() if count >= min_rows)
    column = {name: index for index, name in enumerate(names)}
    values: list[float] = []
    columns: list[int] = []
    ends = [0]
    for row in features:
        kept = [name for name in row if name in column]
        values += [row[name] for name in kept]
        columns += [column[name] for name in kept]
        ends.append(len(columns))
    return csr_matrix((values, columns, ends), shape=(len(features), len(names))), names


def write_linear(name: str, features: list[str], weights: Array, bias: Array, step: float) -> None:
    """`weights` has a row for each output. Features whose weights all round to nothing are dropped."""
    whole = np.rint(weights.T / step).clip(-127, 127).astype(np.int8)
    kept = np.asarray(whole.any(axis=1))
    names = "\n".join(feature for feature, is_kept in zip(features, kept, strict=True) if is_kept)
    np.savez_compressed(
        MODELS / f"{name}.npz",
        names=np.frombuffer(names.encode(), np.uint8),
        weights=whole[kept],
        step=step,
        bias=bias,
    )
