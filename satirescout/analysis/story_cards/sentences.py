"""Split a text into sentences with their offsets, so that a quotation is always a slice."""

import re
from collections.abc import Iterator
from typing import NamedTuple

LONGEST_QUOTATION = 280

_LINE = re.compile(r"[^\n\r]+")
_STOP = re.compile(r"(?<![.!?…])[.!?…]++[\"”’')*_]{0,4}(?:[ \xa0]+|(?<=[a-z]{2}[.!?])(?=[A-Z][a-z]|I ))")
_ABBREVIATION = re.compile(
    r"(?:\b(?i:mrs?|ms|dr|st|vs|jr|sr|prof|sen|rep|gov|gen|lt|sgt|rev|approx|e\.g|i\.e)|\.[A-Z]|\b[ap]\.m)$"
)
_INITIAL = re.compile(r"\b[A-Z][a-z]+ [A-HJ-Z]$")
_MARKUP = " \t\xa0\u200b*_#>\\~^•-"


class Sentence(NamedTuple):
    start: int
    end: int
    text: str
    paragraph: int


def split_sentences(text: str) -> list[Sentence]:
    found = []
    for number, line in enumerate(_LINE.finditer(text)):
        for start, end in _spans(line[0]):
            raw = line[0][start:end]
            if bare := raw.strip(_MARKUP).strip():
                at = line.start() + start + raw.find(bare)
                found.append(Sentence(at, at + len(bare), bare, number))
    return found


def _spans(line: str) -> Iterator[tuple[int, int]]:
    start = 0
    for stop in _STOP.finditer(line):
        at, after = stop.span()
        mark, lower_next = stop[0].rstrip(), line[after : after + 1].islower()
        before = line[max(start, at - 16) : at]
        if mark == "." and (_ABBREVIATION.search(before) or (_INITIAL.search(before) and not lower_next)):
            continue
        # "Really?" she said... and a thought that trails on.
        if lower_next and mark not in (".", "!", "?"):
            continue
        # Speech stays whole while it is short enough to quote.
        if after - start < LONGEST_QUOTATION and is_open(line[start:after]):
            closes = re.search('["”)]', line[after : start + LONGEST_QUOTATION])
            if closes:
                continue
        yield start, after
        start = after
    yield start, len(line)


def is_open(text: str) -> bool:
    """Tell whether the text starts a quotation or a bracket that it does not end, or the reverse."""
    quotes = text.count('"') + text.count("“") + text.count("”")
    return quotes % 2 == 1 or text.count("(") > text.count(")")


def joined(text: str, first: Sentence, second: Sentence) -> str | None:
    """Join two neighbours as one quotation, if they share a paragraph and fit."""
    fits = first.paragraph == second.paragraph and second.end - first.start <= LONGEST_QUOTATION
    return text[first.start : second.end] if fits else None
