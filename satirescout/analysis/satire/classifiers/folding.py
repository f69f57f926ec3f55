"""Fold case and punctuation, which would tell a model the publisher."""

import re
import unicodedata

_UNSEEN = re.compile("['’‘ʼ`\u00ad\u200b-\u200d\u0300-\u036f]")
_WORD = re.compile(r"[^\W_]+")
_WRITTEN_WORD = re.compile(r"[^\W_]+(?:['’‘ʼ`´][^\W_]+)*")
_MAX_WORDS = 80


def fold(headline: str) -> str:
    """Lower-case words without accents or apostrophes, one space apart."""
    # Going by way of capitals joins letters that share one, such as dotted and dotless i.
    text = unicodedata.normalize("NFKD", headline.upper().casefold().replace("´", "'")).casefold()
    return " ".join(_WORD.findall(_UNSEEN.sub("", text))[:_MAX_WORDS])


def locate_words(headline: str, start: int, end: int) -> tuple[int, int] | None:
    """Where the headline writes the folded words `start` to `end`. None if they cannot be traced."""
    words = list(_WRITTEN_WORD.finditer(headline))[start:end]
    if not words:
        return None
    left, right = words[0].start(), words[-1].end()
    return (left, right) if fold(headline[left:right]).split() == fold(headline).split()[start:end] else None
