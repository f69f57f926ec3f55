"""Split text into search terms: whole words, stemmed, without case, accents or punctuation."""

import re
import threading
import unicodedata
from collections.abc import Container, Iterator
from functools import lru_cache
from typing import NamedTuple

import Stemmer

from satirescout.analysis.normalisation import NormalisedText

UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
"""Chinese and Japanese put no spaces between words, so each character and each pair of them is a term."""

_LETTERS = rf"(?:[^\W_{UNSPACED}]++|[\u0300-\u036f])++"
_KIN = "mother|father|sister|brother|daughter|son|mom|mum|dad"
_WORD = re.compile(
    rf"[{UNSPACED}]+"
    rf"|(?:(?:{_KIN})s?[- ]in[- ]laws?|in-laws?|in laws|step[- ](?:{_KIN}|child|kid|parent)s?|co-workers?)\b(?:['’]s)?"
    rf"|{_LETTERS}(?:['’]{_LETTERS})*",
    re.IGNORECASE,
)
UNSPACED_RUN = re.compile(f"[{UNSPACED}]+")
STEMMER_VERSION: str = Stemmer.version()
_LONGEST_WORD = 40
# Or "we'd" would be a wedding, and "I'll" an illness.
_CONTRACTION = re.compile(r"(?:'(?:s|d|ll|re|ve|m))+$")
_STOP_WORDS = frozenset(
    """a an the and or but if so as of to in on at by for with from into about that this these those it its
    i me my im ive id we us our you your he him his she her they them their is are was were be been being am
    do does did have has had would could should not dont didnt doesnt just then than there what when who
    which how because very also up out""".split()  # noqa: SIM905
)
# Spellings of one thing, the first of which stands for all.
_SAME = (
    "mother mom mum mommy mama",
    "father dad daddy",
    "grandmother grandma granny",
    "grandfather grandpa",
    "girlfriend gf",
    "boyfriend bf",
    "husband hubby",
    "fiance fiancee",
    "stepmother stepmom stepmum",
    "stepfather stepdad",
    "neighbor neighbour",
    "favorite favourite",
    "child children",
    "woman women",
    "man men",
    "wife wives",
    "motherinlaw mothersinlaw mominlaw muminlaw mil",
    "fatherinlaw fathersinlaw dadinlaw fil",
    "sisterinlaw sistersinlaw sil",
    "brotherinlaw brothersinlaw bil",
    "daughterinlaw dil",
)
_STANDARD = {
    word + plural: words.split()[0] for words in _SAME for word in words.split() for plural in ("", "s")
}
_stemmer, _stemming = Stemmer.Stemmer("english", 0), threading.Lock()


class Term(NamedTuple):
    term: str
    start: int
    end: int


@lru_cache(100_000)
def term_of(word: str) -> str:
    """Fold and stem one word. A stop word gives ""."""
    folded = unicodedata.normalize("NFKD", word[:_LONGEST_WORD]).casefold().replace("’", "'")
    plain = "".join(filter(str.isalnum, _CONTRACTION.sub("", folded)))
    if plain in _STOP_WORDS:
        return ""
    with _stemming:
        stem: str = _stemmer.stemWord(_STANDARD.get(plain, plain))
    return stem


def terms(text: str) -> list[str]:
    text = NormalisedText(text).text
    if UNSPACED_RUN.search(text):
        return [each.term for each in term_spans(text)]
    return list(filter(None, map(term_of, _WORD.findall(text))))


def term_spans(text: str, only: Container[str] | None = None) -> Iterator[Term]:
    """Yield the terms of a normalised text, or `only` those, with their offsets."""
    has_unspaced = UNSPACED_RUN.search(text)
    for word in _WORD.finditer(text):
        if has_unspaced and UNSPACED_RUN.match(word[0]):
            start, end = word.span()
            spans = ((at, at + size) for at in range(start, end) for size in (1, 2) if at + size <= end)
            found = (Term(text[first:last], first, last) for first, last in spans)
            yield from (each for each in found if only is None or each.term in only)
        elif (term := term_of(word[0])) and (only is None or term in only):
            yield Term(term, *word.span())
