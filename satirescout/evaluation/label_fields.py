"""Define the labels that a reference holds, and parse them as a person or a spreadsheet spells them."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from satirescout.core.json_values import as_numeral
from satirescout.records.kinds import KINDS
from satirescout.records.post import Post
from satirescout.rubrics.values import narrowed

POST_KINDS = [name for name, model in KINDS.items() if issubclass(model, Post)]
_YES = ("y", "yes", "true", "1", "1.0", "是")
_NO = ("n", "no", "false", "0", "0.0", "否")
_SEPARATOR = re.compile(r"[,;|，、\n]")

_TYPES = {
    "political": "aimed at politicians, parties, government or policy",
    "social": "aimed at the habits of society, business, media, religion or celebrities",
    "absurdist": "aimed at little or nothing: the everyday made strange",
    "dark_humor": "laughs at death, illness, violence or despair; wins when that is the point",
}
_ELEMENTS = {
    "A": "a role that does not fit",
    "B": "the impossible as fact",
    "C": "the trivial made momentous",
    "D": "the grave made routine",
    "E": "the quiet part said aloud",
    "F": "logic run to its extreme",
    "G": "a reversal",
}
_VALUES = {
    "A": "character, situation and turn are there; one place, a small cast",
    "B": "a playable premise that needs a scene",
    "C": "a verbal joke, or one that needs a known face, the news or effects",
    "D": "no scene, or too sensitive to stage",
}
_SCORES = {
    "1-2": "might be a real report",
    "3-4": "believable, but wry",
    "5-6": "exaggerated, yet possible",
    "7-8": "no real person would",
    "9-10": "cannot happen",
}
_CONFLICTS = {
    "moral_dilemma": "who is in the wrong?",
    "betrayal": "a cheat, a lie or a broken promise",
    "trust_issue": "doubt or friction between partners, with no betrayal shown",
    "absurdist": "surreal humour",
    "observational_humor": "the funny side of ordinary life",
    "revenge": "someone gets even",
    "self_sabotage": "the teller is their own undoing",
    "family_conflict": "a quarrel among relatives",
    "workplace_conflict": "a quarrel at work",
    "other": "none of these",
}
THEMES = {
    "billionaire_romance": "love with someone very rich",
    "werewolf_mate": "fated mates, alphas and packs",
    "mafia_romance": "love with a crime boss",
    "strong_female_lead": "a heroine who takes charge",
    "revenge": "the wronged one strikes back",
    "vampire_love": "love with a vampire",
}


@dataclass(frozen=True, slots=True)
class LabelField:
    """`read` raises ValueError with what was expected."""

    name: str
    hint: str
    read: Callable[[object], object]
    meanings: Mapping[str, str]
    is_list: bool = False


def _narrow(value: object) -> str:
    """A Chinese keyboard types full-width letters and digits."""
    return narrowed(str(value))


def _yes_or_no(value: object) -> bool:
    word = _narrow(value).strip().lower()
    if word not in _YES + _NO:
        raise ValueError("expected yes or no")
    return word in _YES


def _score(value: object) -> float:
    number = as_numeral(_narrow(value).replace(",", ".") if isinstance(value, str) else value)
    if number is None or not 1 <= number <= 10:
        raise ValueError("expected a number from 1 to 10")
    return number


def _snake(value: object) -> str:
    return "_".join(_narrow(value).lower().replace("-", " ").split())


def _one_of(choices: Mapping[str, str]) -> Callable[[object], str]:
    spellings = {_snake(choice): choice for choice in choices}

    def read(value: object) -> str:
        if (choice := spellings.get(_snake(value).replace("humour", "humor"))) is None:
            raise ValueError(f"expected one of {', '.join(choices)}")
        return choice

    return read


def read_words(value: object) -> list[str]:
    """Parse a list, or one cell that holds it: `a; b`, `a, b`, `["a", "b"]` or `none`."""
    if isinstance(value, str):
        parts = (part.strip().strip("[]'\" ") for part in _SEPARATOR.split(value))
        return [part for part in parts if part and part.lower() != "none"]
    if isinstance(value, list) and all(isinstance(each, str) for each in value):
        return value
    raise ValueError("expected a list of names")


def _elements(value: object) -> list[str]:
    letters = {
        letter for word in read_words(value) for letter in _narrow(word).upper() if not letter.isspace()
    }
    if not letters <= _ELEMENTS.keys():
        raise ValueError("expected letters from A to G, or none")
    return sorted(letters)


def themes_field(known: Mapping[str, str] | None = None) -> LabelField:
    """Define the themes label. With no `known` themes any name is taken, as a team may have its own."""
    name = _one_of(known) if known else _snake

    def read(value: object) -> list[str]:
        return list(dict.fromkeys(map(name, read_words(value))))

    return LabelField("themes", "names with commas, or none", read, known or THEMES, is_list=True)


LABEL_FIELDS: Mapping[str, tuple[LabelField, ...]] = {
    "satire": (
        LabelField("is_satire", "y/n", _yes_or_no, {"y": "made up as a joke", "n": "real news, or no joke"}),
        LabelField("satire_type", ", ".join(_TYPES), _one_of(_TYPES), _TYPES),
        LabelField("absurdity_score", "1-10", _score, _SCORES),
        LabelField("absurd_elements", "letters A-G, or none", _elements, _ELEMENTS, is_list=True),
        LabelField("adaptation_value", "A-D", _one_of(_VALUES), _VALUES),
        LabelField(
            "evergreen",
            "y/n",
            _yes_or_no,
            {"y": "works in any year", "n": "leans on the news, a public figure or a date"},
        ),
    ),
    **dict.fromkeys(
        POST_KINDS, (LabelField("conflict_type", "? lists them", _one_of(_CONFLICTS), _CONFLICTS),)
    ),
    "trend": (themes_field(),),
}
