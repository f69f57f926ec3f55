"""Capitals and punctuation give the publisher away, so no model sees them."""

import re
import unicodedata

_UNSEEN = re.compile("['’‘ʼ`\u00ad\u200b-\u200d\u0300-\u036f]")
_WORD = re.compile(r"[^\W_]+")
_MAX_WORDS = 80


def fold(headline: str) -> str:
    """Lower-case words without accents or apostrophes, one space apart."""
    # Going by way of capitals joins letters that share one, such as dotted and dotless i.
    text = unicodedata.normalize("NFKD", headline.upper().casefold().replace("´", "'")).casefold()
    return " ".join(_WORD.findall(_UNSEEN.sub("", text))[:_MAX_WORDS])
