"""Predict hook strength: how strongly a text draws a response, before anyone has voted on it."""

from bisect import bisect_right
from functools import cache

from satirescout.analysis.linear import Features, Linear, load_weights

# With fewer different words than this under it, a post is judged as a title among titles.
_SHORTEST_BODY = 15


def has_body(features: Features) -> bool:
    return len(features.body) >= _SHORTEST_BODY


def hook_strength(features: Features) -> float:
    """Return a tenth of the text's percentile among real posts, by the comments it is expected to draw."""
    model, steps = _model("story" if has_body(features) else "title")
    return bisect_right(steps, model.apply(features)) / 10


@cache
def _model(kind: str) -> tuple[Linear, list[float]]:
    weights = load_weights("hook")[kind]
    return Linear(**weights["model"]), weights["steps"]
