"""Find the places where a story's scenes are set."""

import re
from collections import Counter
from functools import cache

from satirescout.analysis.story_cards.word_lists import word_lists

MOST_PLACES = 4

# A place is a setting when someone is in it or goes there; "sold the house" sets no scene.
_SETTING = re.compile(
    r"\b(at|in|into|inside|outside|to|on|onto|from|through|during|around|left|entered) "
    r"(?=((?:[\w'’-]{1,24} ){0,4}[\w'’-]{1,24}))"
)
_OWNERS = frozenset(("the", "a", "an", "my", "our", "his", "her", "their", "this"))
_NOT_A_DESCRIPTION = _OWNERS | {
    "and",
    "or",
    "to",
    "of",
    "in",
    "at",
    "for",
    "on",
    "with",
    "i",
    "that",
    "is",
    "was",
}


@cache
def _lists() -> tuple[dict[str, str], dict[str, frozenset[str]]]:
    lists = word_lists("places")
    sets = {name: frozenset(listed.split()) for name, listed in lists["words"].items()}
    return {place.strip(): place.strip() for place in lists["places"].split(",")} | lists["also"], sets


def find_places(text: str) -> list[str]:
    """List the most used settings, in the order in which the story reaches them."""
    seen: Counter[str] = Counter()
    for match in _SETTING.finditer(text.lower()):
        if place := _place_after(match[1], match[2].split()):
            seen[place] += 1
    # Two words for one place.
    for vague, exact in (
        ("home", "house"),
        ("home", "apartment"),
        ("house", "apartment"),
        ("workplace", "office"),
        ("store", "supermarket"),
    ):
        if vague in seen and exact in seen:
            seen[exact] += seen.pop(vague)
    for place in [p for p in seen if any(other.endswith(f" {p}") for other in seen)]:
        del seen[place]
    most = dict(seen.most_common(MOST_PLACES))
    return [place for place in seen if place in most]


def _place_after(preposition: str, words: list[str]) -> str | None:
    places, sets = _lists()
    if words[0] not in _OWNERS and not words[0].endswith(("'s", "’s")):
        bare = words[0] in sets["bare"] and preposition == "at"
        found, rest = (words[0] if bare or words[0] in sets["shops"] else ""), words[1:]
    else:
        found, rest = "", []
        for i in range(1, min(len(words), 4)):
            pair = " ".join(words[i : i + 2])
            if pair in places or words[i] in places:
                found = pair if pair in places else words[i]
                rest = words[i + len(found.split()) :]
                break
            if words[i] in _NOT_A_DESCRIPTION:
                break
    if not found or (rest and rest[0] in sets["compounds"]):
        return None
    if preposition in ("on", "onto") and found.split()[-1] not in sets["on"]:
        return None
    if preposition in ("to", "from") and found in sets["not_to"]:
        return None
    return places.get(found)
