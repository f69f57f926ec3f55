"""Turns cues and texts into the same plain words, and cuts run-together hashtags apart."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from importlib.resources import files

Words = tuple[str, ...]

BREAK = "|"
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
_TOKEN = re.compile(rf"[{_UNSPACED}]|#?[^\W\d_{_UNSPACED}]+|\d+|[^\w\s'’&-]")
_POSSESSIVE = re.compile(r"['’]s\b")
_ACCENTS = re.compile("[\u0300-\u036f]")
_LONGEST_TAG = 80
# Shorter words turn up inside others by chance ("mate" in "material"), so they need a tag cut in full.
_SAFE_LENGTH = 5


@cache
def _simplified() -> dict[int, str]:
    pairs = files(__package__).joinpath("traditional.txt").read_text(encoding="utf-8").split()
    return {ord(pair[0]): pair[1] for pair in pairs}


def _tokens(text: str) -> list[str]:
    plain = _ACCENTS.sub("", unicodedata.normalize("NFKD", text)).casefold()
    return _TOKEN.findall(_POSSESSIVE.sub("", plain).translate(_simplified()))


def _singular(word: str) -> str:
    plural = len(word) > 3 and word.endswith("s") and not word.endswith("ss") and word != "news"
    return word[:-1] if plural else word


def cue_words(cue: str) -> Words:
    """Each Chinese character is a word of its own."""
    words = (token.removeprefix("#") for token in _tokens(cue))
    return tuple(_singular(word) for word in words if word.isalnum())


class WordCutter:
    def __init__(self, vocabulary: Iterable[str]) -> None:
        self._known = frozenset(vocabulary)
        self._longest = max(map(len, self._known), default=0) + 1

    def words(self, text: str) -> Words:
        """Punctuation becomes BREAK, which no cue crosses."""
        words: list[str] = []
        for token in _tokens(text):
            word = token.removeprefix("#")
            if not word.isalnum():
                words.append(BREAK)
            elif _singular(word) in self._known or not 6 <= len(word) <= _LONGEST_TAG:
                words.append(_singular(word))
            else:
                words += self._cut(word, tagged=token != word)
        return tuple(words)

    def _cut(self, run: str, tagged: bool) -> Words:
        # Platforms also name a hashtag without its sign; a long run of letters is taken for one.
        loose = tagged or len(run) > 13
        return self._cut_in_full(run) or (loose and self._known_parts(run)) or (_singular(run),)

    def _cut_in_full(self, run: str) -> Words:
        """The fewest known words that spell `run`, if any do."""
        best: dict[int, Words] = {0: ()}
        for end in range(1, len(run) + 1):
            cuts = [
                (*best[start], word)
                for start in range(max(0, end - self._longest), end)
                if start in best and (word := _singular(run[start:end])) in self._known
            ]
            if cuts:
                best[end] = min(cuts, key=len)
        return best.get(len(run), ())

    def _known_parts(self, run: str) -> Words:
        """The longest known word in `run`, with whatever can be read on each side of it."""
        for size in range(min(len(run), self._longest), _SAFE_LENGTH - 1, -1):
            for start in range(len(run) - size + 1):
                if (word := _singular(run[start : start + size])) in self._known:
                    return (*self._side(run[:start]), word, *self._side(run[start + size :]))
        return ()

    def _side(self, run: str) -> Words:
        return self._cut(run, tagged=True) if run else ()
