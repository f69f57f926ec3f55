"""A post as its first readers saw it: title and body apart, later edits cut."""

import re
from typing import NamedTuple

from satirescout.analysis.text import Reading, read, story_text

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
_LABELS = re.compile(r"edit|update|eta")
_ORIGINAL = re.compile(r"\n[\s*_#]{0,8}original(?: post| story)?[ *_]{0,4}[:\n]")
_UPDATE_TITLE = re.compile(r"^\W{0,4}(?:\w+ ){0,2}updated?\b|\bupdate(?: #?\d)?\W{0,4}$|[\[(]update")
# An "edit" that leaves less than this before it is a preface, not an afterword.
_SHORTEST_STORY = 120


class Story(NamedTuple):
    """`title` and `body` are folded text; `line` is the title's and body's words, spaced for cue search."""

    title: str
    body: str
    title_words: list[str]
    body_words: list[str]
    body_vocabulary: frozenset[str]
    line: str
    body_offset: int
    is_update: bool
    has_update: bool


def read_story(title: str, selftext: str | None) -> Story:
    reading = read(story_text(title, selftext))
    folded, words = reading.folded, reading.words
    folded_title = folded[: len(title)]
    is_update = _UPDATE_TITLE.search(folded_title) is not None
    opening = min(len(title) + 2, len(folded))
    edits = _find_edits(folded, opening)
    start, end = _story_span(folded, opening, [at for at, update in edits if not (update and is_update)])

    title_words = words[: _count_before(reading, len(title))]
    first = len(title_words) if start == opening else _count_before(reading, start)
    body_words = words[first : len(words) - _count_from(reading, end)]
    head = f" {' '.join(title_words)} | "
    return Story(
        title=folded_title,
        body=folded[start:end].strip(),
        title_words=title_words,
        body_words=body_words,
        body_vocabulary=frozenset(body_words),
        line=f"{head}{' '.join(body_words)} ",
        body_offset=len(head),
        is_update=is_update,
        has_update=is_update or any(update for _, update in edits),
    )


def _find_edits(folded: str, opening: int) -> list[tuple[int, bool]]:
    """Where each added passage starts, and whether it calls itself an update."""
    edits = []
    for label in _LABELS.finditer(folded, opening):
        at = label.start()
        if folded[at - 1].isalnum():
            continue
        newline = folded.rfind("\n", max(at - 40, 0), at)
        found = _HEADING.match(folded, newline + 1) if newline >= 0 else None
        if found is None or found.start("label") != at:
            found = _INLINE.match(folded, at)
        if found:
            edits.append((found.start(), label[0] == "update"))
    return edits


def _story_span(folded: str, opening: int, edits: list[int]) -> tuple[int, int]:
    start = opening
    for at in edits:
        if at - start >= _SHORTEST_STORY:
            return start, at
        if at < start:
            continue
        original = _ORIGINAL.search(folded, at) if start == opening else None
        resumes = original.end() if original else folded.find("\n", at + 20)
        if resumes >= 0 and len(folded) - resumes >= max(_SHORTEST_STORY, at - start):
            start = resumes
        elif folded[start:at].strip():
            return start, at
    return start, len(folded)


def _count_before(reading: Reading, end: int) -> int:
    at = 0
    for count, word in enumerate(reading.words):
        at = reading.folded.find(word, at) + len(word)
        if at > end:
            return count
    return len(reading.words)


def _count_from(reading: Reading, start: int) -> int:
    at = len(reading.folded)
    for count, word in enumerate(reversed(reading.words)):
        at = reading.folded.rfind(word, 0, at)
        if at < start:
            return count
    return len(reading.words)
