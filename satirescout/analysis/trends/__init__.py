"""Turn raw trends and their history into trend records: growth, direction, rank, themes and forecast."""

from satirescout.analysis.trends.building import build_trends
from satirescout.analysis.trends.growth import direction_of
from satirescout.analysis.trends.history import HISTORY_DAYS, Observation, observe

__all__ = ["HISTORY_DAYS", "Observation", "build_trends", "direction_of", "observe"]
