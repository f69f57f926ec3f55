"""The engine that ships in the package: a satire detector, and editorial models on top of it."""

import math
from dataclasses import dataclass

from satirescout.analysis.satire.classifiers.features import Features, cue_features, ngram_features
from satirescout.analysis.satire.classifiers.folding import fold
from satirescout.analysis.satire.classifiers.linear import Linear, read_weights
from satirescout.analysis.satire.classifiers.outputs import decide
from satirescout.analysis.satire.prediction import Prediction
from satirescout.records.satire import Engine


@dataclass(frozen=True, slots=True)
class Reading:
    satire_probability: float
    cues: Features
    outputs: list[float]


class BuiltinClassifier:
    name: Engine = "builtin"

    def __init__(self) -> None:
        self._detector = Linear(**read_weights("satire-detector"))
        self._editorial = Linear(**read_weights("satire-editorial"))

    def judge(self, headline: str, *, known_joke: bool = False) -> Prediction:
        reading = self.read(fold(headline))
        return decide(reading.satire_probability, reading.outputs, known_joke=known_joke)

    def read(self, folded: str) -> Reading:
        ngrams = ngram_features(folded)
        (logit,) = self._detector.score(ngrams)
        cues = cue_features(folded, logit)
        return Reading((1 + math.tanh(logit / 2)) / 2, cues, self._editorial.score(ngrams | cues))
