"""Turn a reading's probabilities into a story's value, its tropes, and whether it is a story at all."""

import re
from typing import TYPE_CHECKING

from satirescout.analysis.reader import threshold

if TYPE_CHECKING:
    from satirescout.analysis.reader.reading import Reading

LOWEST, HIGHEST = 1.0, 5.0
# A story needs room: under this many tokens the highest value falls, however good the title.
_FULL_LENGTH = 150
_MOST_TROPES = 2
# The model gives these to any betrayal or pregnancy. A story that has one says so.
_TROPE_WORDS = {
    "cheater_exposed": r"cheat|affair|unfaithful|infidel|(?:sleeping|slept|sex|bed) with|hook(?:ed|ing) up|mistress",
    "secret_child": r"paternity|\bdna\b|biological|ancestry|23 ?andme|not (?:mine|his)|n['’]t (?:mine|his)|the father"
    r"|(?:secret|another|other) (?:child|kid|son|daughter|family|baby)|half[ -](?:sister|brother)|infertile|vasectomy",
}
_NOTICE_TAG = re.compile(r"\W{0,3}(?:(?i:meta|mod ?post|mod announcement)[\]):]|META\b)")


def is_story(reading: "Reading") -> bool:
    is_notice = reading.notice >= threshold("notice") or _NOTICE_TAG.match(reading.sentences.text)
    return reading.garbled <= 0.5 and not is_notice


def value_of(reading: "Reading") -> float:
    """From 1 (no story) to 5 (film it this week). A title alone is no story."""
    if len(reading.sentences.spans) < 2 or not is_story(reading):
        return LOWEST
    ceiling = LOWEST + (HIGHEST - LOWEST) * min(reading.tokens / _FULL_LENGTH, 1)
    return round(min(max(reading.value, LOWEST), ceiling), 2)


def tropes_of(reading: "Reading") -> list[str]:
    """The surest comes first."""
    likely = [
        name
        for name, chance in reading.tropes.items()
        if chance >= threshold("tropes")
        and re.search(_TROPE_WORDS.get(name, ""), reading.sentences.text, re.I)
    ]
    return sorted(likely, key=lambda name: -reading.tropes[name])[:_MOST_TROPES] if is_story(reading) else []
