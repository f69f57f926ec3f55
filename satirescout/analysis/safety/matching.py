"""Match phrases by their key word, so that a text pays only for the key words that it holds."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache

from satirescout.analysis.text import TokenizedText
from satirescout.records.safety import SafetyCategory

_REACH = 60
_SENTENCE_END = re.compile(r"[.!?]\s|\n")


@dataclass(frozen=True)
class Phrase:
    """Any of the space-separated `words`, where the patterns around it hold. Patterns see folded text."""

    category: SafetyCategory
    words: str
    before: str = ""
    after: str = ""
    not_before: str = ""
    not_after: str = ""
    near: str = ""
    # Precise enough to be trusted in a comment thread, where figures of speech abound.
    sure: bool = False

    def holds_at(self, folded: str, start: int, end: int) -> bool:
        reach = max(0, start - _REACH)
        if self.after and not _following(self.after).match(folded, end):
            return False
        if self.not_after and _following(self.not_after).match(folded, end):
            return False
        if self.before and not _preceding(self.before).search(folded, reach, start):
            return False
        if self.not_before and _preceding(self.not_before).search(folded, reach, start):
            return False
        if self.near:
            first, last = clause_around(folded, start, end)
            return _anywhere(self.near).search(folded[first:last]) is not None
        return True


@cache
def _following(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"[ -](?:{pattern})\b")


@cache
def _preceding(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{pattern})[ -]\Z")


@cache
def _anywhere(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{pattern})\b")


class PhraseBook:
    def __init__(self, phrases: Iterable[Phrase]) -> None:
        self._by_word: dict[str, list[Phrase]] = {}
        for phrase in phrases:
            for word in phrase.words.split():
                self._by_word.setdefault(word, []).append(phrase)
        self._words = frozenset(self._by_word)

    def evidence(self, reading: TokenizedText) -> dict[SafetyCategory, str]:
        """Quote, for each category found, the clause in which it first appears."""
        folded = reading.folded
        earliest: dict[SafetyCategory, tuple[int, int]] = {}
        for word in self._words & reading.vocabulary:
            for span in _occurrences(folded, word):
                for phrase in self._by_word[word]:
                    known = earliest.get(phrase.category)
                    if (known is None or span < known) and phrase.holds_at(folded, *span):
                        earliest[phrase.category] = span
        return {
            category: reading.quote(*clause_around(folded, *span)).strip()
            for category, span in earliest.items()
        }


def _occurrences(folded: str, word: str) -> Iterator[tuple[int, int]]:
    end = 0
    while (start := folded.find(word, end)) >= 0:
        end = start + len(word)
        if not folded[start - 1 : start].isalnum() and not folded[end : end + 1].isalnum():
            yield start, end


def clause_around(text: str, start: int, end: int) -> tuple[int, int]:
    """Quote the sentence that holds a span, cut at spaces to a few words on either side."""
    first, last = max(0, start - _REACH), min(len(text), end + _REACH)
    if stops := list(_SENTENCE_END.finditer(text, first, start)):
        first = stops[-1].end()
    elif first > 0:
        first = text.find(" ", first, start) + 1 or start
    if stop := _SENTENCE_END.search(text, end, last):
        last = stop.start() + 1
    elif last < len(text):
        last = max(end, text.rfind(" ", end, last))
    return first, last
