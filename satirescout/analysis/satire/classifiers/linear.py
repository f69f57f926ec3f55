"""Score named features with an int8 linear model."""

import io
from collections.abc import Mapping
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray

from satirescout.analysis.encoder import loading

Scores = NDArray[np.float64]


class LinearModel:
    """`models/NAME.npz` holds the features' `names`, a row of `weights` for each, their `step`, and `bias`."""

    def __init__(self, name: str) -> None:
        with loading(name):
            stored = np.load(
                io.BytesIO(files("satirescout.analysis").joinpath(f"models/{name}.npz").read_bytes())
            )
            names, self._weights, self._step, self._bias = (
                stored[part] for part in ("names", "weights", "step", "bias")
            )
        self._rows = {feature: row for row, feature in enumerate(names.tobytes().decode().split("\n"))}

    def score(self, features: Mapping[str, float]) -> Scores:
        known = {self._rows[name]: value for name, value in features.items() if name in self._rows}
        # Not a matrix product, which would wake BLAS's threads for a few hundred numbers.
        total: Scores = np.einsum("i,ij->j", np.fromiter(known.values(), float), self._weights[list(known)])
        scores: Scores = total * float(self._step) + np.asarray(self._bias, float)
        return scores
