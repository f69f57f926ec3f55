"""Look up how rare a term is in stories (its IDF), and which terms are related to it."""

import gzip
import json
import math
from functools import cache
from importlib.resources import files

import numpy as np

from satirescout.analysis.embedding import Vectors, unpack
from satirescout.analysis.encoder import loading

COUNTS, VECTORS = "models/search.terms.json.gz", "models/search.term_vectors.gz"
_MOST_RELATED, _LEAST_SIMILARITY = 25, 0.35


class Vocabulary:
    """The terms of several thousand stories. Unlike a library's own counts, they serve a small library too."""

    def __init__(self, stories: int, counts: list[tuple[str, int]], vectors: Vectors) -> None:
        self._stories, self._counts, self._vectors = stories, dict(counts), vectors
        self._terms = list(self._counts)
        self._rows = {term: row for row, term in enumerate(self._terms)}

    def idf(self, term: str) -> float:
        return math.log((self._stories + 2) / (self._counts.get(term, 0) + 2))

    def vector(self, term: str) -> Vectors | None:
        return self._vectors[self._rows[term]] if term in self._rows else None

    def weights(self, term: str, vector: Vectors | None) -> dict[str, float]:
        """Weigh a term by its IDF, and each related term at a share of that: "pet" also finds "dog"."""
        own, weights = self.idf(term), {}
        if vector is not None:
            similarities = self._vectors @ vector
            for row in np.argpartition(-similarities, _MOST_RELATED)[:_MOST_RELATED]:
                if (share := (min(1, similarities[row]) - _LEAST_SIMILARITY) / (1 - _LEAST_SIMILARITY)) > 0:
                    weights[self._terms[row]] = float(share**0.75) * min(own, self.idf(self._terms[row]))
        return weights | {term: own}


@cache
def load_vocabulary() -> Vocabulary:
    package = files("satirescout.analysis")
    with loading("search"):
        fitted = json.loads(gzip.decompress(package.joinpath(COUNTS).read_bytes()))
        vectors = unpack(gzip.decompress(package.joinpath(VECTORS).read_bytes()))
        return Vocabulary(fitted["stories"], fitted["counts"], vectors)
