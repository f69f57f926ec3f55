"""Linear models with whole-number weights, scored with the standard library."""

import gzip
import json
from collections.abc import Mapping
from dataclasses import dataclass
from importlib.resources import files
from typing import Any


@dataclass(frozen=True, slots=True)
class Linear:
    """Each feature has one weight for every output, in multiples of `step`."""

    bias: list[float]
    step: float
    weights: dict[str, list[int]]

    def score(self, features: Mapping[str, float]) -> list[float]:
        totals = [0.0] * len(self.bias)
        for name, value in features.items():
            for output, weight in enumerate(self.weights.get(name, ())):
                totals[output] += weight * value
        return [bias + total * self.step for bias, total in zip(self.bias, totals, strict=True)]


def read_weights(name: str) -> Any:
    content = files("satirescout.analysis").joinpath(f"models/{name}.json.gz").read_bytes()
    return json.loads(gzip.decompress(content))
