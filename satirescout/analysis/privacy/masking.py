"""Mask personal details in a text or a whole story, with a placeholder for each."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache

from satirescout.analysis.normalisation import NormalisedText, non_ascii, normalised
from satirescout.analysis.privacy.addresses import address_at, other_addresses, spelled_addresses
from satirescout.analysis.privacy.birth_dates import birth_dates_in
from satirescout.analysis.privacy.contacts import contact_details
from satirescout.analysis.privacy.detail import Detail
from satirescout.analysis.privacy.numbers import numbers_in, spoken_numbers
from satirescout.analysis.privacy.surnames import mentions_of, surnames_in
from satirescout.records.story import Story

Detector = Callable[[str], Iterable[Detail]]
"""Finds further details in a text, with offsets into that text."""

_DIGIT_RUN = re.compile(r"[0-9](?:(?:[ ./\-\u2012\u2013]| - |[ -]?\(|\)[ .-]?)?[0-9])*+")
_UNSPACED = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]")
_DIGITS_TO_ZERO = bytes.maketrans(b"123456789", b"0" * 9)
_LETTERS_ONLY = bytes(code if chr(code).islower() else ord(" ") for code in range(256))
# Details that are run together come to light one a pass. After this many, their whole line is masked.
_MOST_PASSES = 3


def find_personal_details(text: str, *, keep_names: bool = False) -> list[Detail]:
    """List the details in order of position. No two overlap."""
    return list(_details(text, keep_names))


def mask(text: str, *, keep_names: bool = False, also: Iterable[Detail] = ()) -> str:
    """Put a placeholder such as `[phone]` in place of each detail. Nothing is found in the result.

    `keep_names` spares surnames, for fiction. `also` adds spans of `text` that were found some other way.
    """
    details = _merged([*_details(text, keep_names), *also])
    # Masking one detail can change how its neighbour reads. No detector matches a placeholder, so this ends.
    passes = 0
    while details:
        passes += 1
        pieces, position = [], 0
        for start, end, kind in details if passes <= _MOST_PASSES else _whole_lines(text, details):
            pieces += [text[position:start], f"[{kind}]"]
            position = end
        text = "".join(pieces) + text[position:]
        details = _details(text, keep_names)
    return text


def mask_story(story: Story, detector: Detector | None = None) -> None:
    """Mask every scraped text of a story, in place. A surname found in one text is masked in all of them."""
    masked = masker(
        [story.title, story.text or "", *story.comment_texts], keep_names=story.is_fiction, detector=detector
    )
    story.map_text(masked)
    story.map_extra(masked)
    story.notes[:] = [mask(note, keep_names=True) for note in story.notes]


def masker(
    texts: Iterable[str], *, keep_names: bool = False, detector: Detector | None = None
) -> Callable[[str], str]:
    """Return a function that masks a text, and in it every surname that any of `texts` shows."""
    surnames = [] if keep_names else _surnames(texts)

    def masked(text: str) -> str:
        also = [*detector(text)] if detector else []
        if surnames:
            view = normalised(text)
            also += _in_source(view, mentions_of(surnames, view.text))
        return mask(text, keep_names=keep_names, also=also)

    return masked


def _surnames(texts: Iterable[str]) -> list[str]:
    found = (
        NormalisedText(text[start:end]).text
        for text in texts
        for start, end, kind in _details(text, False)
        if kind == "surname"
    )
    return list(dict.fromkeys(found))


def _whole_lines(text: str, details: Iterable[Detail]) -> Iterator[Detail]:
    covered = 0
    for start, end, kind in details:
        if end > covered:
            first = text.rfind("\n", covered, start) + 1 or covered
            covered = stop if (stop := text.find("\n", end)) >= 0 else len(text)
            yield Detail(first, covered, kind)


@lru_cache(maxsize=512)
def _details(source: str, keep_names: bool) -> tuple[Detail, ...]:
    view = NormalisedText(source)
    # Chinese has no spaces, so its characters would count as part of a mailbox or a number's word.
    text = _UNSPACED.sub("|", view.text) if _UNSPACED.search(non_ascii(view.text)) else view.text
    # Two cheap views tell each detector whether to run. `outline` is lower-case ASCII with every digit a
    # zero, one byte a character so that offsets hold, and `words` are its runs of letters.
    outline = text.encode("ascii", "replace").lower().translate(_DIGITS_TO_ZERO)
    words = frozenset(outline.translate(_LETTERS_ONLY).split())
    found = [*contact_details(text, outline, words), *spoken_numbers(text, outline, words)]
    if not words.isdisjoint((b"live", b"lives", b"lived", b"living", b"address")):
        found += spelled_addresses(text, outline)
    if b"0" in outline or b"corner" in words or b"intersection" in words:
        found += other_addresses(view.text, outline, words)
        found += birth_dates_in(view.text, outline, words)
        found += _numbered_details(text, outline)
    if not keep_names:
        found += surnames_in(text, words, identifying=any(detail.kind != "handle" for detail in found))
    return _merged(list(_in_source(view, found)))


def _numbered_details(text: str, outline: bytes) -> Iterator[Detail]:
    position = 0
    while (position := outline.find(b"0", position)) >= 0 and (run := _DIGIT_RUN.match(text, position)):
        start, position = run.span()
        yield from numbers_in(text, start, position)
        # A house number may also be the last group of the run, straight after another number.
        for number in {start, text.rfind(" ", start, position) + 1 or start}:
            if address := address_at(text, number):
                yield address


def _in_source(view: NormalisedText, details: Iterable[Detail]) -> Iterator[Detail]:
    return (Detail(*view.source_span(start, end), kind) for start, end, kind in details)


def _merged(details: list[Detail]) -> tuple[Detail, ...]:
    merged: list[Detail] = []
    for detail in sorted(details, key=lambda detail: (detail.start, -detail.end, detail.kind)):
        if not merged or detail.start >= merged[-1].end:
            merged.append(detail)
        elif detail.end > merged[-1].end:
            kind = "address" if detail.kind == "address" else merged[-1].kind
            merged[-1] = Detail(merged[-1].start, detail.end, kind)
    return tuple(merged)
