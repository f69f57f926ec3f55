"""Load the built-in themes' rules from `cues.toml`."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import product

from satirescout.analysis.themes.words import Words, cue_words

BUILT_IN_THEMES = (
    "billionaire_romance",
    "werewolf_mate",
    "mafia_romance",
    "strong_female_lead",
    "revenge",
    "vampire_love",
)

Cues = frozenset[Words]


@dataclass(frozen=True, slots=True)
class Rule:
    search: str
    hashtag: str
    phrases: Cues = frozenset()
    words: Cues = frozenset()
    context: Cues = frozenset()
    exclude: Cues = frozenset()
    vetoes: Cues = frozenset()
    implied: tuple[tuple[Cues, ...], ...] = ()


@dataclass(frozen=True, slots=True)
class RuleBook:
    themes: dict[str, Rule]
    story: Cues
    hints: Cues
    not_a_story: Cues
    off_topic: Cues
    idioms: Cues
    fillers: Cues


def _spell_out(listing: str, shared: dict[str, str]) -> Cues:
    cues: set[Words] = set()
    for entry in filter(None, map(str.strip, re.split(r"[,\n]", listing))):
        if entry.startswith("@"):
            cues |= _spell_out(shared[entry[1:]], shared)
        else:
            choices = [part.split("|") for part in re.split(r"[()]", entry)]
            cues.update(cue_words("".join(parts)) for parts in product(*choices))
    return frozenset(cues)


@cache
def rule_book() -> RuleBook:
    tables = tomllib.loads(files(__package__).joinpath("cues.toml").read_text(encoding="utf-8"))
    shared = tables["shared"]
    themes = {}
    for name in BUILT_IN_THEMES:
        table = tables[name]
        themes[name] = Rule(
            search=table["search"],
            hashtag=table["hashtag"],
            phrases=_spell_out(table["phrases"], shared),
            words=_spell_out(table["words"], shared),
            context=_spell_out(table["context"], shared),
            exclude=_spell_out(table["exclude"], shared),
            implied=tuple(tuple(_spell_out(side, shared) for side in sides) for sides in table["implied"]),
        )
    general = ("story", "hints", "not_a_story", "off_topic", "idioms", "fillers")
    return RuleBook(themes, **{name: _spell_out(shared[name], shared) for name in general})
