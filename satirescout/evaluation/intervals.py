"""Compute 95% confidence intervals, by Wilson's formula or the bootstrap."""

import math
import random
from collections.abc import Sequence
from statistics import fmean

_Z = 1.96
_RESAMPLES = 1000


def wilson(hits: int, trials: int) -> tuple[float, float]:
    share, spread = hits / trials, _Z**2 / trials
    centre = (share + spread / 2) / (1 + spread)
    half = _Z * math.sqrt(share * (1 - share) / trials + spread / (4 * trials)) / (1 + spread)
    return round(max(0, centre - half), 3), round(min(1, centre + half), 3)


def bootstrap(values: Sequence[float], around: float | None = None) -> tuple[float, float]:
    """Bootstrap the mean's interval, seeded. `around` moves it onto another figure that these values drive."""
    draw = random.Random(0)
    means = sorted(fmean(draw.choices(values, k=len(values))) for _ in range(_RESAMPLES))
    shift = 0 if around is None else around - fmean(values)
    tail = _RESAMPLES // 40
    return round(means[tail] + shift, 2), round(means[-tail - 1] + shift, 2)
