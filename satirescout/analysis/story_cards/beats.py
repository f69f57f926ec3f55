"""Choose a card's hook, conflict, twist, payoff and episode breaks from the story's own sentences."""

import re
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

from satirescout.analysis.reader import threshold
from satirescout.analysis.reader.outputs import BEATS
from satirescout.analysis.story_cards.sentences import LONGEST_QUOTATION, is_open, split_sentences

if TYPE_CHECKING:
    from satirescout.analysis.reader.reading import Reading

_HEADING = re.compile(
    r"[\[(]?(?:(?:final|last|small|quick|mini|big|another|second|third|\d\w\w) )?"
    r"(?:updated?|edit(?:ed)?(?: to add)?|eta|p\.?s|t(?:l[;:,/ ]{0,2}d|dl)r|summary)"
    r"(?:[ #]{0,2}\d{1,2})?[ *_]{0,3}(?:[:;,.!/\])–—-]+|$|(?<=[dl]r))[ *_:-]*",
    re.I,
)
_FEWEST_WORDS = 4
_SHORTEST_HOOK_WORDS = 6
_WORDS_AN_EPISODE = 250
_MOST_BREAKS = 4


class Beats(NamedTuple):
    hook: str | None
    conflict: str | None
    twist: str | None
    payoff: str | None


class Choice(NamedTuple):
    """A sentence for a beat, and how sure the model is that the story has that beat and this is it."""

    at: int
    confidence: float


def quotations(reading: "Reading") -> dict[int, str]:
    """The sentences of the body that can stand on a card, by their place, less any "EDIT:" before them."""
    text, found = reading.sentences.text, {}
    for at, (start, end) in enumerate(reading.sentences.spans[1:], 1):
        heading = _HEADING.match(text, start, end)
        sentence = text[heading.end() if heading else start : end]
        fits = len(sentence) <= LONGEST_QUOTATION and len(sentence.split()) >= _FEWEST_WORDS
        if fits and not is_open(sentence) and not sentence.endswith((":", ",")) and "http" not in sentence:
            found[at] = sentence
    return found


def best_sentence(reading: "Reading", beat: str, among: list[int]) -> Choice | None:
    shares = reading.beats[:, BEATS.index(beat)]
    at = max(among, key=shares.__getitem__, default=None)
    return None if at is None else Choice(at, (reading.has_beat[beat] * float(shares[at])) ** 0.5)


def choose_beats(title: str, reading: "Reading") -> Beats:
    quotable = quotations(reading)
    chosen: dict[str, int] = {}
    # Several sentences usually state the conflict, so it can best spare one to another beat.
    for beat in ("ending", "twist", "conflict"):
        choice = best_sentence(reading, beat, [at for at in quotable if at not in chosen.values()])
        if choice and choice.confidence >= threshold(beat):
            chosen[beat] = choice.at
    hook = title_line(title)
    # A title such as "Need advice" hooks nobody; the first sign of trouble does.
    if len(title.split()) < _SHORTEST_HOOK_WORDS and "conflict" in chosen:
        earlier = best_sentence(reading, "conflict", [at for at in quotable if at < min(chosen.values())])
        if earlier and earlier.confidence >= threshold("conflict"):
            hook = quotable[earlier.at]
    return distinct([hook, *(quotable.get(chosen.get(beat, 0)) for beat in ("conflict", "twist", "ending"))])


def choose_breaks(reading: "Reading") -> list[str]:
    """The cliffhangers of a story strong enough for a serial, each with an episode's worth on both sides."""
    if reading.value < threshold("serial"):
        return []
    text, shares = reading.sentences.text, reading.beats[:, BEATS.index("breaks")]
    words = list(accumulate(len(text[start:end].split()) for start, end in reading.sentences.spans))
    quotable, breaks = quotations(reading), list[int]()
    for at in sorted(quotable, key=lambda at: -shares[at])[: 2 * _MOST_BREAKS]:
        edges = [0, words[-1], *(words[each] for each in breaks)]
        has_room = all(abs(words[at] - edge) >= _WORDS_AN_EPISODE / 2.5 for edge in edges)
        if has_room and shares[at] > 0 and len(breaks) < min(words[-1] // _WORDS_AN_EPISODE, _MOST_BREAKS):
            breaks.append(at)
    return [quotable[at] for at in sorted(breaks)]


def title_line(title: str) -> str | None:
    if len(title) <= LONGEST_QUOTATION:
        return title.strip() or None
    return next((s.text for s in split_sentences(title) if len(s.text) <= LONGEST_QUOTATION), None)


def distinct(quotations: list[str | None]) -> Beats:
    """Drop a quotation that repeats an earlier one, as when a post opens with its title."""
    kept: list[str | None] = []
    for text in quotations:
        repeats = text and any(other and (text in other or other in text) for other in kept)
        kept.append(None if repeats else text)
    return Beats(*kept)
