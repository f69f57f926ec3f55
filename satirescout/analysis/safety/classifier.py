"""Classify risk with linear models, for support-forum posts that no phrase gives away."""

import gzip
import json
import math
import re
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from satirescout.analysis.safety.support import SUPPORT
from satirescout.analysis.text import TokenizedText
from satirescout.records.safety import SafetyCategory

_PASSAGE = re.compile(r"\S[^.!?\n]{0,130}(?:[.!?]|(?!\S))|\S{1,130}")
_FIRST_PERSON = frozenset(["i", "i'm", "im", "i've", "ive", "i'll", "me", "my", "myself"])
_HEADLINE_WORDS = 45
# A strong word earns two points of support and a circumstantial one, one. A longer text needs more.
_FEWEST_POINTS = 2
_MOST_WORDS_A_POINT: dict[SafetyCategory, int] = {"self_harm": 80, "abuse": 30}
# Small weights pile up in any long first-person text, so it pays for its length unless its support is dense.
_FREE_WORDS = 80
_LENGTH_COST = 0.4
_DENSE_WORDS_A_POINT = 8
# A long story holds many strong words by chance, so only the first few earn the bonus.
_MOST_STRONG = 2


def scale(vocabulary: frozenset[str]) -> float:
    """Weigh each distinct word. The constant keeps one word from deciding a short text."""
    return 1 / math.sqrt(len(vocabulary) + 10)


def _is_headline(reading: TokenizedText) -> bool:
    """Short, and about someone else or set in title case. Headlines are for the phrases alone."""
    if len(reading.words) > _HEADLINE_WORDS or "\n" in reading.text:
        return False
    in_title_case = not reading.text.isupper() and not any(word[0].islower() for word in reading.text.split())
    return in_title_case or _FIRST_PERSON.isdisjoint(reading.vocabulary)


@dataclass(frozen=True)
class RiskClassifier:
    category: SafetyCategory
    weights: dict[str, float]
    threshold: float
    fewest_words: int
    telling_bonus: float

    def _weigh(self, vocabulary: frozenset[str]) -> float:
        # fsum, because the order of a set changes from run to run.
        return math.fsum(filter(None, map(self.weights.get, vocabulary)))

    def score(self, reading: TokenizedText) -> float:
        if len(reading.words) < self.fewest_words or _is_headline(reading):
            return -math.inf
        strong, circumstantial = SUPPORT[self.category].count(reading.vocabulary)
        points, size = 2 * strong + circumstantial, len(reading.vocabulary)
        # Without this, the small weights of words such as "I" and "here" can add up to a flag.
        if points < max(_FEWEST_POINTS, size / _MOST_WORDS_A_POINT[self.category]):
            return -math.inf
        bonus = self.telling_bonus * min(strong, _MOST_STRONG)
        score = (self._weigh(reading.vocabulary) + bonus) * scale(reading.vocabulary)
        if size > max(_FREE_WORDS, points * _DENSE_WORDS_A_POINT):
            score -= _LENGTH_COST * (math.sqrt(size) - math.sqrt(_FREE_WORDS))
        return score

    def detects(self, reading: TokenizedText) -> bool:
        return self.score(reading) >= self.threshold

    def best_supported_passage(self, text: str) -> str:
        def rank(passage: str) -> tuple[tuple[int, int], float]:
            vocabulary = TokenizedText(passage).vocabulary
            return SUPPORT[self.category].count(vocabulary), self._weigh(vocabulary)

        passages: list[str] = _PASSAGE.findall(text)
        return max(passages, key=rank).strip()


@cache
def bundled_classifiers() -> dict[SafetyCategory, RiskClassifier]:
    content = files("satirescout.analysis").joinpath("models/safety.json.gz").read_bytes()
    return {
        category: RiskClassifier(**classifier)
        for category, classifier in json.loads(gzip.decompress(content)).items()
    }
