"""The fitted models: sums of word weights, small enough to need no numerical library."""

import gzip
import json
import math
from collections.abc import Set
from functools import cache
from importlib.resources import files
from itertools import pairwise
from typing import Any, NamedTuple

from satirescout.analysis.drama.cues import Evidence
from satirescout.analysis.drama.story import Story

# Keeps the few words of a very short text from weighing like a whole story.
_PADDING = {"title": 4, "body": 40}


class Features(NamedTuple):
    """What a model sees. Training and scoring both build it here, so they cannot drift apart."""

    title: Set[str]
    body: Set[str]
    measures: dict[str, float]

    def title_scale(self) -> float:
        return 1 / math.sqrt(len(self.title) + _PADDING["title"])

    def body_scale(self) -> float:
        return 1 / math.sqrt(len(self.body) + _PADDING["body"])


def features_of(story: Story, evidence: Evidence) -> Features:
    words = story.title_words
    measures = {topic: math.log1p(weight) for topic, weight in evidence.body.items()}
    for topic, weight in evidence.title.items():
        measures[topic] = math.log1p(3 * weight + evidence.body.get(topic, 0.0))
        measures[f"title {topic}"] = min(weight, 1.0)
    # Bounded, so that a text far longer or shorter than the training posts is not judged by its length.
    measures["title length"] = 2 * math.log(min(max(len(words), 4), 30))
    measures["body length"] = 2 * math.log(min(max(len(story.body_words), 100), 700))
    pairs = map(" ".join, pairwise(words))
    return Features({*words, *pairs}, story.body_vocabulary, measures)


class Linear(NamedTuple):
    bias: float
    title: dict[str, float]
    body: dict[str, float]
    measures: dict[str, float]

    def apply(self, features: Features) -> float:
        # fsum, because a set's order changes from one process to the next and the result must not.
        title = math.fsum(filter(None, map(self.title.get, features.title)))
        body = math.fsum(filter(None, map(self.body.get, features.body)))
        measured = sum(self.measures.get(name, 0.0) * value for name, value in features.measures.items())
        return self.bias + title * features.title_scale() + body * features.body_scale() + measured


@cache
def load_weights(name: str) -> Any:
    packed = files("satirescout.analysis").joinpath(f"models/{name}.json.gz").read_bytes()
    return json.loads(gzip.decompress(packed))
