"""Linear models that hear the voice of a support forum where no phrase gives it away."""

import gzip
import json
import math
import re
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files

from satirescout.analysis.text import Reading
from satirescout.records.safety import SafetyCategory

_PASSAGE = re.compile(r"\S[^.!?\n]{0,130}(?:[.!?]|(?!\S))|\S{1,130}")
_FIRST_PERSON = frozenset(["i", "i'm", "im", "i've", "ive", "i'll", "me", "my", "myself"])
_HEADLINE_WORDS = 45


def scale(vocabulary: frozenset[str]) -> float:
    """What each distinct word counts for. The constant keeps one word from deciding a short text."""
    return 1 / math.sqrt(len(vocabulary) + 10)


def _is_headline(reading: Reading) -> bool:
    """Short, and about someone else or set in title case. Headlines are for the phrases alone."""
    if len(reading.words) > _HEADLINE_WORDS or "\n" in reading.text:
        return False
    in_title_case = not reading.text.isupper() and not any(word[0].islower() for word in reading.text.split())
    return in_title_case or _FIRST_PERSON.isdisjoint(reading.vocabulary)


@dataclass(frozen=True)
class Voice:
    weights: dict[str, float]
    threshold: float
    fewest_words: int

    @cached_property
    def _words(self) -> frozenset[str]:
        return frozenset(self.weights)

    def _weigh(self, vocabulary: frozenset[str]) -> float:
        # fsum, because the order of a set changes from run to run.
        return math.fsum(map(self.weights.__getitem__, self._words & vocabulary))

    def score(self, reading: Reading) -> float:
        if len(reading.words) < self.fewest_words or _is_headline(reading):
            return -math.inf
        return self._weigh(reading.vocabulary) * scale(reading.vocabulary)

    def is_heard_in(self, reading: Reading) -> bool:
        return self.score(reading) >= self.threshold

    def weightiest_passage(self, text: str) -> str:
        passages: list[str] = _PASSAGE.findall(text)
        return max(passages, key=lambda passage: self._weigh(Reading(passage).vocabulary)).strip()


@cache
def bundled_voices() -> dict[SafetyCategory, Voice]:
    content = files("satirescout.analysis").joinpath("models/safety.json.gz").read_bytes()
    return {category: Voice(**voice) for category, voice in json.loads(gzip.decompress(content)).items()}
