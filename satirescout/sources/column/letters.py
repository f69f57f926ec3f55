"""Find the letters in an advice column's post, and part each from the columnist's answer."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from satirescout.sources.column.blocks import Block

_INTRO = re.compile(
    r"(?:(?:a|an|another|one|our|this|the \w+) (?:\w+ )?(?:reader|listener|letter.writer) "
    r"(?:writes|asks|wrote)(?: in)?|(?:the )?question|q)\s*[:：]\s*|q\.\s+"
    r"|.{0,400}\bhere[’']s (?:the|an|her|his|their) update\W*$",
    re.IGNORECASE,
)
_REPLY = re.compile(
    r"(?:a|(?:the |my |our )?(?:answer|reply|response)|\w+ (?:replies|answers|responds)|gentle readers?)"
    r"\s*[:：]\s*|a\.\s+|(?:hi|hello|hey)(?: there)?[,!.]$",
    re.IGNORECASE,
)
_GREETING = re.compile(
    r"(?:Dear(?:est)?|DEAR|Hi|Hello|Hey|Ahoy)(?: there)?,? (?:the )?[\"“]?"
    # "Dear Mabel is written by" opens a column's byline.
    r"([A-Z][\w’'-]*+)(?!(?: [A-Z]\w*)* (?:is|was|has|will|appears|runs)\b)[^,:!\n]{0,50}?(?:[,:!][\"”]?\s*|$)"
)
_NUMBER = re.compile(r"(?:letter |question )?#?(\d{1,4})\s*[.):]\s+", re.IGNORECASE)
_SIGNATURE = re.compile(r"(?:^|\s)(?:--|[—–]) ?[A-Z][^.?!]{1,60}$|^(?:Signed|Sincerely|Yours)\b.{0,60}$")
_ANNOUNCEMENT = re.compile(r"\b(?:answers?|questions|letters)\b")
_FIRST_PERSON = re.compile(r"\b(?:I|[Mm]y|me|[Ww]e|[Oo]ur)\b")
_SECOND_PERSON = re.compile(r"\b[Yy]our?s?\b")
# A greeting further down is a note that a story quotes.
_LONGEST_PREAMBLE = 3


@dataclass(slots=True)
class Letter:
    paragraphs: list[str]
    answer: list[str] = field(default_factory=list)
    heading: str | None = None
    stands_alone: bool = False
    """It is set as a quotation to its end, and has no answer, as with an update."""


def letters_in(blocks: Sequence[Block]) -> list[Letter]:
    """Return nothing for a post with no sign of a letter. A letter whose end is not found has no `answer`."""
    starts = _numbered(blocks) or _introduced(blocks) or _greeted(blocks)
    letters = [_letter(blocks[start:end]) for start, end in pairwise([*starts, len(blocks)])]
    return [letter for letter in letters if letter.paragraphs]


def _numbered(blocks: Sequence[Block]) -> list[int]:
    """Find headings that count upwards, each over a letter. An answer's own numbered points are over none."""
    starts, last = [], 0
    is_announced = any(_ANNOUNCEMENT.search(block.text) and not _opens(block) for block in blocks[:1])
    for index, (block, below) in enumerate(pairwise(blocks)):
        number = _NUMBER.match(block.text)
        is_letter = below.quoted or _INTRO.match(below.text) or _GREETING.match(below.text)
        if block.heading and number and int(number[1]) > last and (is_letter or is_announced):
            starts.append(index)
            last = int(number[1])
    is_within_a_letter = starts and any(map(_opens, blocks[: starts[0]]))
    return starts if len(starts) > 1 and not is_within_a_letter else []


def _opens(block: Block) -> bool:
    return bool(_INTRO.match(block.text) or _GREETING.match(block.text))


def _introduced(blocks: Sequence[Block]) -> list[int]:
    starts = [index for index, block in enumerate(blocks) if _INTRO.match(block.text)]
    return _with_headings(blocks, starts) if starts and starts[0] <= _LONGEST_PREAMBLE else []


def _greeted(blocks: Sequence[Block]) -> list[int]:
    """The first greeting names the columnist, and each later one to that name opens another letter."""
    names = [(index, _greets(block)) for index, block in enumerate(blocks) if _greets(block)]
    if not names or names[0][0] > _LONGEST_PREAMBLE:
        return []
    return _with_headings(blocks, [index for index, name in names if name == names[0][1]])


def _greets(block: Block) -> str | None:
    greeting = _GREETING.match(block.text)
    return greeting[1].lower() if greeting else None


def _with_headings(blocks: Sequence[Block], starts: list[int]) -> list[int]:
    return [
        start - (start > 0 and blocks[start - 1].heading and not _opens(blocks[start - 1]))
        for start in starts
    ]


def _letter(blocks: Sequence[Block]) -> Letter:
    heading, is_set_apart = None, not blocks[0].quoted
    if blocks[0].heading and not _opens(blocks[0]):
        number = _NUMBER.match(blocks[0].text)
        heading, blocks = blocks[0].text[number.end() if number else 0 :], blocks[1:]
    for opening in (_INTRO, _GREETING):
        if blocks and (found := opening.match(blocks[0].text)):
            rest = blocks[0].text[found.end() :]
            blocks = [*([blocks[0]._replace(text=rest)] if rest else []), *blocks[1:]]
    if is_set_apart and all(block.quoted for block in blocks):
        return Letter([block.text for block in blocks], heading=heading, stands_alone=True)
    end = _end_of_letter(blocks)
    answer = [block.text for block in blocks[end:]]
    if answer and (reply := _REPLY.match(answer[0])):
        answer[0] = answer[0][reply.end() :]
    return Letter([block.text for block in blocks[:end]], list(filter(None, answer)), heading)


def _end_of_letter(blocks: Sequence[Block]) -> int:
    """Find where the answer starts: by the letter's style, else a label or greeting, else a turn to "you"."""
    if blocks and blocks[0].quoted and not all(block.quoted for block in blocks):
        return next(index for index, block in enumerate(blocks) if not block.quoted)
    pairs = list(enumerate(pairwise(block.text for block in blocks), 1))
    has_options = any(block.text.startswith("B. ") for block in blocks)
    for index, (above, text) in pairs:
        is_labelled = _REPLY.match(text) and not (has_options and text.startswith("A. "))
        if is_labelled or (_GREETING.match(text) and not above.endswith(":")):
            return index
    for index, (above, text) in pairs:
        may_have_ended = "?" in above[-200:] or _SIGNATURE.search(above[-100:])
        if may_have_ended and len(_SECOND_PERSON.findall(text)) > len(_FIRST_PERSON.findall(text)):
            return index
    return len(blocks)
