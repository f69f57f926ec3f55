"""How strongly a text draws a response, before anyone has voted on it."""

import math
from bisect import bisect_right
from functools import cache

from satirescout.analysis.drama.cues import Evidence
from satirescout.analysis.drama.linear import Features, Linear, features_of, load_weights
from satirescout.analysis.drama.story import Story


def hook_features(story: Story, evidence: Evidence) -> Features:
    measures = {
        "title_length": math.log1p(min(len(story.title_words), 40)),
        "body_length": math.log(min(max(len(story.body_words), 60), 700)),
    }
    return features_of(story, measures)


def hook_strength(story: Story, evidence: Evidence) -> float:
    model, steps = _model()
    return bisect_right(steps, model.apply(hook_features(story, evidence))) / 10


@cache
def _model() -> tuple[Linear, list[float]]:
    weights = load_weights("hook")
    return Linear(**weights["model"]), weights["steps"]
