"""Extract the linear models' features from a folded headline."""

import math
import tomllib
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from itertools import pairwise

Features = dict[str, float]

_QUESTION_WORDS = frozenset(
    ["how", "what", "which", "why", "who", "can", "are", "is", "do", "does", "should"]
)
# Beside the hundred or so small n-gram values of a headline, this lets a cue count for several words.
_CUE = 0.2


def ngram_features(folded: str) -> Features:
    """Words, word pairs, word endings, letter runs and length, together of unit length."""
    words = folded.split()
    names = {f"n:{min(len(words), 25)}", *words}
    names.update(f"{first} {second}" for first, second in pairwise(["^", *words, "$"]))
    names.update(f"s:{first} {second}" for first, second in pairwise(["^", *map(_shape, words), "$"]))
    for word in words:
        marked = f"<{word[:24]}>"
        names.update(f"c:{marked[start : start + 4]}" for start in range(len(marked) - 3))
    return dict.fromkeys(sorted(names), 1 / math.sqrt(len(names)))


def cue_features(folded: str) -> Features:
    """Topics and shapes: the few features that generalise from few labels."""
    words = folded.split()
    topics = _topics()
    names = {f"topic:{topics[word]}" for word in words if word in topics}
    names.update(f"opens:{topics[word]}" for word in words[:2] if word in topics)
    names.update(_shapes(words))
    return dict.fromkeys(sorted(names), _CUE) | {"is:long": 0.4 * math.log((len(words) + 1) / 12)}


def _shapes(words: list[str]) -> Iterable[str]:
    if any(word.isdecimal() and len(word) < 3 for word in words[:2]) and "year" not in words[:3]:
        yield "shape:count"
    if words and words[0] in _QUESTION_WORDS:
        yield "shape:question"
    if len(words) <= 5:
        yield "shape:short"
    if "after" in words:
        yield "shape:sequel"


def _shape(word: str) -> str:
    """A rough part of speech: short words stand for themselves, longer ones for their ending."""
    if word.isdecimal():
        return "0"
    if len(word) <= 3:
        return word
    return "-" + next(
        (end for end in ("ing", "ed", "ly", "ss", "s", "er", "ion", "al") if word.endswith(end)), ""
    )


@cache
def _topics() -> dict[str, str]:
    lists = tomllib.loads(
        files("satirescout.analysis.satire.classifiers").joinpath("cues.toml").read_text("utf-8")
    )
    return {word: topic for topic, words in lists.items() for word in words.split()}
