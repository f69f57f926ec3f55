"""Prepare a post for scoring as its first readers saw it: title and body apart, later edits cut."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from satirescout.analysis.normalisation import composed
from satirescout.analysis.text import TokenizedText, read, story_text

_LEAD = (
    r"(?:(?:final|last|small|quick|mini|little|tiny|big|another|an|one more|second|third|important"
    r"|obligatory|additional|slight|\d(?:st|nd|rd|th)) ){0,2}"
)
_LABEL = r"(?P<label>edit(?:ed|s|ing)?|update[ds]?|eta)"
_NUMBER = r"[ #*_]{0,4}(?:\d{1,2}|two|three|i{1,3})?"
_HEADING = re.compile(
    rf"[\s*_#>\[(\\~^-]{{0,12}}{_LEAD}{_LABEL}"
    rf"(?:{_NUMBER}[ *_]{{0,4}}(?:[:;,.!/*\])(\n–—-]|$)| ?#?\d"
    r"| (?:to|for|as|because|since|after|i|so|ok|okay|wow|thanks?|a lot|people)\b"
    r"|[^\n:.]{0,30}:)"
)
_INLINE = re.compile(rf"{_LABEL}(?:{_NUMBER}| to add)[ *_]{{0,4}}:")
_ORIGINAL = re.compile(r"\n[\s*_#]{0,8}original(?: post| story)?[ *_]{0,4}[:\n]")
_UPDATE_TITLE = re.compile(r"^\W{0,4}(?:\w{1,12}:? )?update\b|\bupdate(?: #?\d)?\W{0,4}$|[\[(]update")
# An "edit" that leaves less than this before it is a preface, not an afterword.
_SHORTEST_STORY = 120


class Story(NamedTuple):
    """`line` is the title's words, a bar and the body's words, spaced for cue search."""

    title_words: list[str]
    body_words: list[str]
    body_vocabulary: frozenset[str]
    line: str
    body_offset: int
    has_update: bool
    was_cut: bool


def read_story(title: str, selftext: str | None, *, keep_edits: bool = False) -> Story:
    title = composed(title)
    reading = read(story_text(title, selftext and composed(selftext)), keep_markup=True)
    folded, words = reading.folded, reading.words
    heading = folded[: len(title)]
    is_update = "update" in heading and _UPDATE_TITLE.search(heading) is not None
    opening = min(len(title) + 2, len(folded))
    edits = _find_edits(folded, opening)
    cuts = [] if keep_edits else [at for at, update in edits if not (update and is_update)]
    start, end = _story_span(folded, opening, cuts)

    title_words = words[: _count_before(reading, len(title))]
    first = len(title_words) if start == opening else _count_before(reading, start)
    body_words = words[first : len(words) - _count_from(reading, end)]
    head = f" {' '.join(title_words)} | "
    return Story(
        title_words=title_words,
        body_words=body_words,
        body_vocabulary=frozenset(body_words),
        line=f"{head}{' '.join(body_words)} ",
        body_offset=len(head),
        has_update=is_update or any(update for _, update in edits),
        was_cut=(start, end) != (opening, len(folded)),
    )


def _find_edits(folded: str, opening: int) -> list[tuple[int, bool]]:
    """Find where each added passage starts, and whether it calls itself an update."""
    edits = []
    for at, label in _label_mentions(folded, opening):
        newline = folded.rfind("\n", max(at - 40, 0), at)
        found = _HEADING.match(folded, newline + 1) if newline >= 0 else None
        if found is None or found.start("label") != at:
            found = _INLINE.match(folded, at)
        if found:
            edits.append((found.start(), label == "update"))
    return sorted(edits)


def _label_mentions(folded: str, opening: int) -> Iterator[tuple[int, str]]:
    # Three plain searches are several times faster than one pattern.
    for label in ("edit", "update", "eta"):
        at = folded.find(label, opening)
        while at >= 0:
            if not folded[at - 1].isalnum():
                yield at, label
            at = folded.find(label, at + 1)


def _story_span(folded: str, opening: int, edits: list[int]) -> tuple[int, int]:
    start = opening
    for at in edits:
        if at - start >= _SHORTEST_STORY:
            return start, at
        if at < start:
            continue
        original = _ORIGINAL.search(folded, at) if at == edits[0] else None
        resumes = original.end() if original else folded.find("\n", at + 20)
        if resumes >= 0 and len(folded) - resumes >= max(_SHORTEST_STORY, at - start):
            start = resumes
        elif folded[start:at].strip():
            return start, at
    return start, len(folded)


def _count_before(reading: TokenizedText, end: int) -> int:
    at = 0
    for count, word in enumerate(reading.words):
        at = reading.folded.find(word, at) + len(word)
        if at > end:
            return count
    return len(reading.words)


def _count_from(reading: TokenizedText, start: int) -> int:
    at = len(reading.folded)
    if start >= at:
        return 0
    for count, word in enumerate(reversed(reading.words)):
        at = reading.folded.rfind(word, 0, at)
        if at < start:
            return count
    return len(reading.words)
