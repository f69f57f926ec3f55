"""Choose what a joke is aimed at, backing off to a broader target when the model is unsure."""

from collections.abc import Mapping

GROUPS = {
    "public_life": ("politicians", "government", "partisans", "war", "justice"),
    "commerce": ("business", "work", "money", "consumers", "tech"),
    "popular_culture": ("media", "celebrity", "entertainment", "sport"),
    "private_life": ("family", "romance", "manners", "ego"),
}
_SURE_TARGET, _SURE_GROUP = 0.55, 0.6
_LIKELY_TARGET = 0.35


def choose_target(probabilities: Mapping[str, float]) -> str | None:
    """Return a target, else one of `GROUPS`, else None."""
    groups = {name: sum(probabilities.get(each, 0) for each in members) for name, members in GROUPS.items()}
    sure = [name for name, chance in probabilities.items() if chance >= _SURE_TARGET]
    return next(iter(sure + [name for name, chance in groups.items() if chance >= _SURE_GROUP]), None)


def likely_target(probabilities: Mapping[str, float]) -> str | None:
    """The likeliest target, if it is worth naming as a guess."""
    name = max(probabilities, key=probabilities.__getitem__, default="none")
    return name if name != "none" and probabilities[name] >= _LIKELY_TARGET else None
