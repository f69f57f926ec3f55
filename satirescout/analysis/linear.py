"""Load and apply linear models: sums of word weights, small enough to need no numerical library."""

import gzip
import json
import math
from collections.abc import Set
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

# Keeps the few words of a very short text from weighing like a whole story.
_PADDING = {"title": 4, "body": 40}


class Features(NamedTuple):
    title: Set[str]
    body: Set[str]
    measures: dict[str, float]

    def title_scale(self) -> float:
        return 1 / math.sqrt(len(self.title) + _PADDING["title"])

    def body_scale(self) -> float:
        return 1 / math.sqrt(len(self.body) + _PADDING["body"])


class Linear(NamedTuple):
    bias: float
    title: dict[str, float]
    body: dict[str, float]
    measures: dict[str, float]

    def apply(self, features: Features) -> float:
        # fsum, because a set's order changes from one process to the next and the result must not.
        title = math.fsum(filter(None, map(self.title.get, features.title)))
        body = math.fsum(filter(None, map(self.body.get, features.body)))
        measured = math.fsum(
            [self.measures.get(name, 0.0) * size for name, size in features.measures.items()]
        )
        return self.bias + title * features.title_scale() + body * features.body_scale() + measured


@cache
def load_weights(name: str) -> Any:
    packed = files("satirescout.analysis").joinpath(f"models/{name}.json.gz").read_bytes()
    return json.loads(gzip.decompress(packed))
