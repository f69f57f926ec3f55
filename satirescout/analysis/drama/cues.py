"""Find the phrases of `cues.toml` in a story, in one pass."""

import itertools
import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import ahocorasick

from satirescout.analysis.drama.story import Story

_CHOICE = re.compile(r"\(([^()]*)\)")
_WEIGHTS = {"decisive": 2.0, "strong": 1.0, "weak": 0.4, "unless": 0.0}
_DENIALS = frozenset({"not", "never", "no", "didn't", "didnt", "wasn't", "isn't", "haven't", "hasn't", "nor"})
_DOUBTS = frozenset(
    {"if", "whether", "think", "thinks", "thinking", "suspect", "suspects", "might", "may", "maybe", "would"}
    | {"could", "wouldn't", "will", "accused", "accuses", "accusing", "worried", "afraid", "scared", "fear"}
    | {"paranoid", "possibly", "wonder", "assume", "assumed", "ex", "exes", "previous", "thought", "ever"}
)
# A phrase repeated more often than this says nothing new.
_MOST_REPEATS = 5


class _Cue(NamedTuple):
    topic: str
    weight: float
    deniable: bool
    factual: bool


class Evidence(NamedTuple):
    """The summed weight of each topic's cues."""

    title: dict[str, float]
    body: dict[str, float]

    def anywhere(self, topic: str) -> float:
        return self.title.get(topic, 0.0) + self.body.get(topic, 0.0)


def find_evidence(story: Story) -> Evidence:
    line = story.line
    # Keyed by where a match starts, so that "cheat day" overrules "cheat" and nested phrases count once.
    weights: dict[tuple[str, int], float] = {}
    repeats: dict[str, int] = {}
    other_senses = []
    for last, (phrase, cues) in _automaton().iter(line):
        start = last + 1 - len(phrase)
        seen = repeats[phrase] = repeats.get(phrase, 0) + 1
        for topic, weight, deniable, factual in cues:
            if not weight:
                other_senses.append((topic, start, last))
            elif seen <= _MOST_REPEATS and not (deniable and _is_denied(line, start, factual)):
                key = topic, start
                if weight > weights.get(key, 0.0):
                    weights[key] = weight
    for topic, start, last in other_senses:
        for at in range(start, last):
            weights.pop((topic, at), None)

    evidence, title_end = Evidence({}, {}), story.body_offset - 1
    for (topic, start), weight in weights.items():
        part = evidence.title if start < title_end else evidence.body
        part[topic] = part.get(topic, 0.0) + weight
    return evidence


def _is_denied(line: str, start: int, factual: bool) -> bool:
    before = line[max(start - 50, 0) : start].rpartition("|")[2].split()
    return not _DENIALS.isdisjoint(before[-3:]) or (factual and not _DOUBTS.isdisjoint(before[-5:]))


def _spell_out(pattern: str) -> Iterator[str]:
    """`(his|her) lie(s|)` is four phrases. Spaces mark word ends; a closing `*` leaves the end open."""
    pieces = [piece.split("|") for piece in _CHOICE.split(pattern)]
    for choice in itertools.product(*pieces):
        phrase = " ".join("".join(choice).split())
        yield f" {phrase[:-1]}" if phrase.endswith("*") else f" {phrase} "


@cache
def _automaton() -> ahocorasick.Automaton:
    topics = tomllib.loads(files(__package__).joinpath("cues.toml").read_text(encoding="utf-8"))
    phrases = defaultdict(list)
    for topic, entry in topics.items():
        factual = entry.get("factual", False)
        for strength, weight in _WEIGHTS.items():
            cue = _Cue(topic, weight, factual or entry.get("deniable", False), factual)
            for pattern in entry.get(strength, "").split(","):
                for phrase in _spell_out(pattern) if pattern.strip() else ():
                    phrases[phrase].append(cue)
    automaton = ahocorasick.Automaton()
    for phrase, cues in phrases.items():
        automaton.add_word(phrase, (phrase, tuple(cues)))
    automaton.make_automaton()
    return automaton
