"""Forecast next week's activity over this week's, where a rule beat "no change" in the backtest."""

import json
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from satirescout.analysis.trends.growth import PLACES
from satirescout.records.trend import GrowthBasis

# A source's own weekly change is one figure and no series, so it gets no forecast.
KIND_OF_SERIES: dict[GrowthBasis | None, str] = {
    "daily_series": "interest",
    "window_snapshots": "interest",
    "counter_snapshots": "counter",
}
GROWTH_RANGE = (0.01, 100.0)
"""Beyond this, a ratio says more about a tiny base than about the week to come."""


@dataclass(frozen=True, slots=True)
class Rule:
    """Forecasts `level * growth ** exponent`. The defaults are no change."""

    name: str
    level: float = 1.0
    exponent: float = 0.0

    def predict(self, growth: float) -> float:
        lowest, highest = GROWTH_RANGE
        return round(float(self.level * min(max(growth, lowest), highest) ** self.exponent), PLACES)


@cache
def bundled_rules() -> dict[str, Rule]:
    content = files("satirescout.analysis").joinpath("models/forecast.json").read_bytes()
    return {kind: Rule(**fields) for kind, fields in json.loads(content).items()}


def forecast_of(growth: float | None, basis: GrowthBasis | None) -> tuple[float | None, str]:
    """Return the forecast and how it was made, or None and why there is none."""
    if basis not in KIND_OF_SERIES or growth is None:
        return None, "forecast_7d is null: there is no series to forecast from"
    if not growth or (rule := bundled_rules().get(KIND_OF_SERIES[basis])) is None:
        return None, 'forecast_7d is null: no rule beat "no change" on held-out series'
    return rule.predict(growth), f"forecast_7d is the {rule.name} forecast, chosen by backtest"
