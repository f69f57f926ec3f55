"""Choose what a joke is about, and tell whether that is also what it is aimed at."""

from collections.abc import Mapping

GROUPS = {
    "public_life": ("politicians", "government", "partisans", "war", "justice"),
    "commerce": ("business", "work", "money", "consumers", "tech"),
    "popular_culture": ("media", "celebrity", "entertainment", "sport"),
    "private_life": ("family", "romance", "manners", "ego"),
}
_SURE_TARGET, _SURE_GROUP = 0.85, 0.8
_LIKELY_TARGET, _LIKELY_GROUP = 0.7, 0.65
_GUESSED_TARGET, _GUESSED_GROUP = 0.55, 0.6


def choose_target(probabilities: Mapping[str, float]) -> str | None:
    """Return a target, else one of `GROUPS`, else None. That a joke has no target is never sure."""
    return _first_over(probabilities, _SURE_TARGET, _SURE_GROUP)


def likely_target(probabilities: Mapping[str, float]) -> str | None:
    """Too unsure to state flatly, but enough to suggest."""
    return _first_over(probabilities, _LIKELY_TARGET, _LIKELY_GROUP)


def guess_target(probabilities: Mapping[str, float]) -> str | None:
    """Likelier than not. A piece worth staging is better served by this than by none."""
    return likely_target(probabilities) or _first_over(probabilities, _GUESSED_TARGET, _GUESSED_GROUP)


def group_of(target: str | None) -> str | None:
    return next((name for name, members in GROUPS.items() if target in (name, *members)), None)


def _first_over(probabilities: Mapping[str, float], for_target: float, for_group: float) -> str | None:
    groups = {name: sum(probabilities.get(each, 0) for each in members) for name, members in GROUPS.items()}
    sure = [name for name, chance in probabilities.items() if chance >= for_target and name != "none"]
    return next(iter(sure + [name for name, chance in groups.items() if chance >= for_group]), None)
