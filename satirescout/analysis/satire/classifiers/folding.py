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


def quote_words(headline: str, start: int, end: int) -> str | None:
    """Quote the folded words `start` to `end` as the headline writes them. None if they cannot be traced."""
    words = list(_WRITTEN_WORD.finditer(headline))[start:end]
    quotation = headline[words[0].start() : words[-1].end()] if words else ""
    return quotation if quotation and fold(quotation).split() == fold(headline).split()[start:end] else None
