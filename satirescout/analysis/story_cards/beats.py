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
_SUMMARY = re.compile(r"\W{0,4}(?:t(?:l[;:,/ ]{0,2}d|dl)r|summary)\b", re.I)
_TO_THE_READER = re.compile(
    r"\b(?:this post|reddit|you guys|the comments|comment(?:ed|ers)|bear with me|upvot\w+|aitah?|wibta"
    r"|tifu|you all|y['’]?all"
    r"|thanks? (?:you|to|for) (?:all|every\w+|reading)|i['’]?ll update|how do i|what (?:do|should) i)\b|http|<br",
    re.I,
)
# Out of its place, such a sentence leaves the reader asking who or what is meant.
_LEANS_BACK = re.compile(r"\(|(?:he|she|they|it|this|that|both|and|then|which)\b", re.I)
_LEANING_WEIGHT = 0.8
# The model takes many a mere escalation for a twist. Words of discovery make it likelier to be one.
_DISCOVERY = re.compile(
    r"\b(?:turn(?:s|ed) out|f(?:ou|i)nd out|little did|unbeknown|twist|kicker|discover|confess|admit|reali[sz]|reveal"
    r"|apparently|the thing is|learn(?:ed|t)|actually|no idea|didn['’]?t know|secret|all along|had been|the truth)",
    re.I,
)
_NO_DISCOVERY_WEIGHT = 0.3
# What is revealed this early is the premise.
_EARLIEST_TWIST = 0.15
_FAINTEST_BREAK = 0.07
_FEWEST_WORDS = 5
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
        if (
            fits
            and not is_open(sentence)
            and not sentence.endswith((":", ","))
            and not _TO_THE_READER.search(sentence)
        ):
            found[at] = sentence
    return found


def _turns(reading: "Reading", among: list[int]) -> list[int]:
    """Those that come after the set-up and before any closing summary."""
    text, spans = reading.sentences.text, reading.sentences.spans
    late = range(len(spans) // 2, len(spans))
    end = next((at for at in late if _SUMMARY.match(text, spans[at][0])), len(spans))
    return [at for at in among if _EARLIEST_TWIST * len(spans) <= at < end]


def best_sentence(reading: "Reading", beat: str, among: list[int]) -> Choice | None:
    shares = reading.beats[:, BEATS.index(beat)]
    text, spans = reading.sentences.text, reading.sentences.spans

    def merit(at: int) -> float:
        if beat == "conflict" and _LEANS_BACK.match(text, spans[at][0]):
            return float(shares[at]) * _LEANING_WEIGHT
        if beat == "twist" and not _DISCOVERY.search(text, *spans[at]):
            return float(shares[at]) * _NO_DISCOVERY_WEIGHT
        return float(shares[at])

    at = max(among, key=merit, default=None)
    return None if at is None else Choice(at, (reading.has_beat[beat] * merit(at)) ** 0.5)


def choose_beats(title: str, reading: "Reading") -> Beats:
    quotable = quotations(reading)
    chosen: dict[str, int] = {}
    # Several sentences usually state the conflict, so it can best spare one to another beat.
    for beat in ("ending", "twist", "conflict"):
        free = [at for at in quotable if at not in chosen.values()]
        choice = best_sentence(reading, beat, _turns(reading, free) if beat == "twist" else free)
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
    for at in sorted(_turns(reading, list(quotable)), key=lambda at: -shares[at])[: 2 * _MOST_BREAKS]:
        edges = [0, words[-1], *(words[each] for each in breaks)]
        has_room = all(abs(words[at] - edge) >= _WORDS_AN_EPISODE / 2.5 for edge in edges)
        if (
            has_room
            and shares[at] >= _FAINTEST_BREAK
            and len(breaks) < min(words[-1] // _WORDS_AN_EPISODE, _MOST_BREAKS)
        ):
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
