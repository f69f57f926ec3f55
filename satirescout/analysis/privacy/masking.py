"""Gathers what the detectors find, and puts placeholders in its place."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from satirescout.analysis.privacy.addresses import address_at
from satirescout.analysis.privacy.contacts import contact_details
from satirescout.analysis.privacy.detail import Detail
from satirescout.analysis.privacy.numbers import numbers_in
from satirescout.records.story import Story

_DIGIT_RUN = re.compile(r"[0-9](?:(?:[ \u00a0./\-\u2010-\u2013]| - |[ -]?\(|\)[ .-]?)?[0-9])*+")
_DIGITS_TO_ZERO = bytes.maketrans(b"123456789", b"0" * 9)
# Details that are run together come to light one a pass. After this many, their whole line is masked.
_MOST_PASSES = 3


def find_personal_details(text: str) -> list[Detail]:
    """In order of position; no two overlap."""
    return list(_details(text))


def mask(text: str) -> str:
    """The text with a placeholder such as `[phone]` for each detail. Nothing is found in the result."""
    # Masking one detail can change how its neighbour reads. No detector matches a placeholder, so this ends.
    passes = 0
    while details := _details(text):
        passes += 1
        pieces, position = [], 0
        for start, end, kind in details if passes <= _MOST_PASSES else _whole_lines(text, details):
            pieces += [text[position:start], f"[{kind}]"]
            position = end
        text = "".join(pieces) + text[position:]
    return text


def mask_story(story: Story) -> None:
    """Mask every scraped text of a story, in place."""
    story.map_text(mask)


def _whole_lines(text: str, details: Iterable[Detail]) -> Iterator[Detail]:
    covered = 0
    for start, end, kind in details:
        if end > covered:
            first = text.rfind("\n", covered, start) + 1 or covered
            covered = stop if (stop := text.find("\n", end)) >= 0 else len(text)
            yield Detail(first, covered, kind)


@lru_cache(maxsize=512)
def _details(text: str) -> tuple[Detail, ...]:
    # One byte a character, so offsets hold; searching it is several times faster than a regex scan.
    outline = text.encode("ascii", "replace").lower().translate(_DIGITS_TO_ZERO)
    found = list(contact_details(text, outline))
    position = 0
    while (position := outline.find(b"0", position)) >= 0 and (run := _DIGIT_RUN.match(text, position)):
        start, position = run.span()
        found += numbers_in(text, start, position)
        # A house number may also be the last group of the run, straight after another number.
        for number in {start, text.rfind(" ", start, position) + 1 or start}:
            if address := address_at(text, number):
                found.append(address)
    merged: list[Detail] = []
    for detail in sorted(found, key=lambda detail: (detail.start, -detail.end, detail.kind)):
        if not merged or detail.start >= merged[-1].end:
            merged.append(detail)
        elif detail.end > merged[-1].end:
            merged[-1] = merged[-1]._replace(end=detail.end)
    return tuple(merged)
