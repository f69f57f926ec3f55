"""Next week's activity over this week's, by the rule that won the backtest for each kind of series."""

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

    @property
    def note(self) -> str:
        if self.exponent:
            return f"forecast_7d is the {self.name} forecast, chosen by backtest"
        name = self.name.replace(" ", "-")
        return f"forecast_7d is the {name} forecast, the same for every trend with this growth_basis"


@cache
def bundled_rules() -> dict[str, Rule]:
    content = files("satirescout.analysis").joinpath("models/forecast.json").read_bytes()
    return {kind: Rule(**fields) for kind, fields in json.loads(content).items()}


def forecast_of(growth: float | None, basis: GrowthBasis | None) -> tuple[float | None, str | None]:
    """The forecast and a note on how it was made. None with no series, or no activity this week to divide by."""
    if not growth or basis not in KIND_OF_SERIES:
        return None, None
    rule = bundled_rules()[KIND_OF_SERIES[basis]]
    return rule.predict(growth), rule.note
