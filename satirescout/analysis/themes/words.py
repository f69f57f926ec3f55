"""Tokenize cues and texts alike, and segment run-together hashtags into words."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.resources import files

from satirescout.analysis.normalisation import NormalisedText

Words = tuple[str, ...]

BREAK = "|"
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
_TOKEN = re.compile(rf"[{_UNSPACED}]|#?[^\W\d_{_UNSPACED}]+|\d+|[^\w\s'’&-]")
_POSSESSIVE = re.compile(r"['’]s\b")
_ACCENTS = re.compile("[\u0300-\u036f]")
_PIECE = 200
_LONGEST_TAG = 80
# Shorter words turn up inside others by chance ("mate" in "material"), so they need a tag cut in full.
_SAFE_LENGTH = 5


@cache
def _simplified() -> dict[int, str]:
    pairs = files(__package__).joinpath("traditional.txt").read_text(encoding="utf-8").split()
    return {ord(pair[0]): pair[1] for pair in pairs}


def _tokens(text: str) -> list[str]:
    text = NormalisedText(text).text
    # In pieces, because normalising sorts each run of combining marks in quadratic time.
    pieces = (unicodedata.normalize("NFKD", text[at : at + _PIECE]) for at in range(0, len(text), _PIECE))
    plain = _ACCENTS.sub("", "".join(pieces)).casefold()
    return _TOKEN.findall(_POSSESSIVE.sub("", plain).translate(_simplified()))


def _singular(word: str) -> str:
    plural = len(word) > 3 and word.endswith("s") and not word.endswith("ss") and word != "news"
    return word[:-1] if plural else word


def cue_words(cue: str) -> Words:
    """Split a cue into words. Each Chinese character is one."""
    words = (token.removeprefix("#") for token in _tokens(cue))
    return tuple(_singular(word) for word in words if word.isalnum())


class WordCutter:
    def __init__(self, vocabulary: Iterable[str]) -> None:
        known = frozenset(vocabulary)
        spellings = (spelling for word in known for spelling in (word, f"{word}s"))
        self._known = {spelling: word for spelling in spellings if (word := _singular(spelling)) in known}
        self._openings = {spelling[:size] for spelling in self._known for size in range(1, len(spelling) + 1)}

    def words(self, text: str) -> Words:
        """Punctuation becomes BREAK, which no cue crosses."""
        words: list[str] = []
        for token in _tokens(text):
            word = token.removeprefix("#")
            if not word.isalnum():
                words.append(BREAK)
            elif word in self._known or not 6 <= len(word) <= _LONGEST_TAG:
                words.append(_singular(word))
            else:
                words += self._cut(word, tagged=token != word)
        return tuple(words)

    def _cut(self, run: str, tagged: bool) -> Words:
        # Platforms also name a hashtag without its sign; a long run of letters is taken for one.
        loose = tagged or len(run) > 13
        return self._cut_in_full(run) or (loose and self._known_parts(run)) or (_singular(run),)

    def _known_at(self, run: str, start: int) -> Iterator[tuple[int, str]]:
        """Find each known word that starts here, with the place where it ends."""
        end = start + 1
        while end <= len(run) and (spelling := run[start:end]) in self._openings:
            if spelling in self._known:
                yield end, self._known[spelling]
            end += 1

    def _cut_in_full(self, run: str) -> Words:
        """Segment `run` into the fewest known words that spell it, if any do."""
        best: dict[int, Words] = {0: ()}
        for start in range(len(run)):
            for end, word in self._known_at(run, start) if start in best else ():
                if end not in best or len(best[start]) + 1 < len(best[end]):
                    best[end] = (*best[start], word)
        return best.get(len(run), ())

    def _known_parts(self, run: str) -> Words:
        """Find the longest known word in `run`, and segment what lies on each side of it."""
        found = [
            (start, end, word)
            for start in range(len(run) - _SAFE_LENGTH + 1)
            if run[start : start + _SAFE_LENGTH] in self._openings
            for end, word in self._known_at(run, start)
            if end - start >= _SAFE_LENGTH
        ]
        if not found:
            return ()
        start, end, word = max(found, key=lambda each: each[1] - each[0])
        return (*self._side(run[:start]), word, *self._side(run[end:]))

    def _side(self, run: str) -> Words:
        return self._cut(run, tagged=True) if run else ()
