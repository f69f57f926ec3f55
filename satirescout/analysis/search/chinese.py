"""Segment Chinese text into words, and gloss them in English so that it can match English stories."""

import gzip
import json
import tomllib
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from satirescout.analysis.encoder import loading
from satirescout.analysis.search.terms import UNSPACED_RUN

GLOSSES, GLOSSARY = "models/search.chinese.json.gz", "search/glossary.toml"
LONGEST_WORD = 6
# The cost of a word in a segmentation is 1, with these exceptions.
_SINGLE_CHARACTER, _STORY_WORD, _UNKNOWN = 1.2, 0.7, 2.2


class Word(NamedTuple):
    text: str
    glosses: list[str]
    """The likeliest first. Empty for an unknown word."""


class _Dictionary(NamedTuple):
    glosses: dict[str, str]
    simplified: dict[int, str]
    story_words: frozenset[str]
    stop_words: frozenset[str]


@cache
def load_dictionary() -> _Dictionary:
    package = files("satirescout.analysis")
    with loading("search"):
        fitted = json.loads(gzip.decompress(package.joinpath(GLOSSES).read_bytes()))
        own = tomllib.loads(package.joinpath(GLOSSARY).read_text("utf-8"))
    entries = (entry.split(maxsplit=1) for entry in own["words"].replace("\n", ";").split(";") if entry)
    story_words = {word: glosses for words, glosses in entries for word in words.split(",")}
    stop_words = dict.fromkeys(own["stop_words"].split(), "")
    return _Dictionary(
        fitted["glosses"] | story_words | stop_words,
        str.maketrans(fitted["simplified"]),
        frozenset(story_words),
        frozenset(stop_words),
    )


def segment(run: str) -> list[Word]:
    """Split a run of Chinese characters into the fewest known words, and leave out the stop words."""
    dictionary = load_dictionary()
    plain = run.translate(dictionary.simplified)

    def cost(word: str) -> float:
        if word not in dictionary.glosses:
            return _UNKNOWN if len(word) == 1 else float("inf")
        return _SINGLE_CHARACTER if len(word) == 1 else _STORY_WORD if word in dictionary.story_words else 1

    # For each end: the least cost up to there, and where its last word starts.
    best = [(0.0, 0)]
    for end in range(1, len(run) + 1):
        starts = range(max(0, end - LONGEST_WORD), end)
        best.append(min((best[start][0] + cost(plain[start:end]), start) for start in starts))
    words, end = [], len(run)
    while end:
        start = best[end][1]
        if plain[start:end] not in dictionary.stop_words:
            glosses = dictionary.glosses.get(plain[start:end])
            words.append(Word(run[start:end], glosses.split("/") if glosses else []))
        end = start
    return words[::-1]


def in_english(text: str, senses: int = 1) -> str:
    """Replace each Chinese word with its first glosses. It is no translation, but an encoder reads it well."""

    def glossed(run: str) -> str:
        chosen = (word.glosses[: senses if len(word.text) > 1 else 1] for word in segment(run))
        return f" {' '.join(gloss for glosses in chosen for gloss in glosses)} "

    return UNSPACED_RUN.sub(lambda run: glossed(run[0]), text)
