"""Weighs a sentence against the phrase lists of cues.toml."""

import re
from collections import defaultdict
from functools import cache
from itertools import product
from typing import Any

import ahocorasick

from satirescout.analysis.story_cards.word_lists import word_lists

_WORD = re.compile(r"[a-z0-9]+|[$£€?]")


def spaced(text: str) -> str:
    """Lower-case words without apostrophes, after a ^ that lets a phrase ask for the start."""
    return f" ^ {' '.join(_WORD.findall(text.lower().replace('’', '').replace(chr(39), '')))} "


@cache
def _automaton() -> Any:
    meanings: dict[str, dict[str, float]] = defaultdict(dict)
    for kind, weights in word_lists("cues").items():
        for weight, phrases in weights.items():
            for phrase in phrases.split(","):
                for words in product(*(word.split("|") for word in phrase.split())):
                    if words:
                        meanings[f" {' '.join(words)} ".replace("* ", "")][kind] = float(weight)
    automaton = ahocorasick.Automaton()
    for phrase, kinds in meanings.items():
        automaton.add_word(phrase, tuple(kinds.items()))
    automaton.make_automaton()
    return automaton


def weigh(line: str) -> defaultdict[str, float]:
    """For each kind, its strongest cue in a spaced line, plus a little for the others."""
    weights: defaultdict[str, float] = defaultdict(float)
    for _, kinds in _automaton().iter(line):
        for kind, weight in kinds:
            known = weights[kind]
            weights[kind] = min(max(known, weight) + 0.3 * min(known, weight), 5.0)
    return weights
