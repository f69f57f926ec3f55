"""Choose what a joke is about, and tell whether that is also what it is aimed at."""

from collections.abc import Mapping

GROUPS = {
    "public_life": ("politicians", "government", "partisans", "war", "justice"),
    "commerce": ("business", "work", "money", "consumers", "tech"),
    "popular_culture": ("media", "celebrity", "entertainment", "sport"),
    "private_life": ("family", "romance", "manners", "ego"),
}
_SURE_TARGET, _SURE_GROUP = 0.85, 0.8
_LIKELY_TARGET = 0.6


def choose_target(probabilities: Mapping[str, float]) -> str | None:
    """Return a target, else one of `GROUPS`, else None. That a joke has no target is never sure."""
    groups = {name: sum(probabilities.get(each, 0) for each in members) for name, members in GROUPS.items()}
    sure = [name for name, chance in probabilities.items() if chance >= _SURE_TARGET and name != "none"]
    return next(iter(sure + [name for name, chance in groups.items() if chance >= _SURE_GROUP]), None)


def likely_target(probabilities: Mapping[str, float]) -> str | None:
    """Too unsure to state, but enough to suggest someone to play against."""
    return next((name for name, chance in probabilities.items() if chance >= _LIKELY_TARGET), None)
