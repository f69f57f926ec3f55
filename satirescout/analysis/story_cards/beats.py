"""Chooses a post's hook, conflict, twist and payoff from its own sentences."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from satirescout.analysis.story_cards.cues import spaced, weigh
from satirescout.analysis.story_cards.sentences import (
    LONGEST_QUOTATION,
    Sentence,
    is_open,
    joined,
    split_sentences,
)

Part = Literal["story", "edit", "update", "summary"]

_HEADING = re.compile(
    r"[\[(]?(?:(?:final|last|small|quick|mini|big|another|second|third|\d\w\w) )?"
    r"(?:(?P<update>updated?)|(?P<edit>edit(?:ed)?(?: to add)?|eta|p\.?s)|(?P<summary>t(?:l[;:,/ ]{0,2}d|dl)r|summary)"
    r"|(?P<story>original(?: post| story)?))(?:[ #]{0,2}\d{1,2})?[ *_]{0,3}(?:[:;,.!/\])–—-]+|$|(?<=[dl]r))[ *_]*",
    re.I,
)
# Someone learns what had already happened behind their back: "I found she'd moved him".
_HINDSIGHT = re.compile(
    r" (?:(?P<seen>found|saw|noticed|realized|realised|learned|admitted)|said|told me|explained) (?:that )?"
    r"(?:he|she|they)(?:d| had) (?:already |never |actually )?(?:[a-z]{2,12}[^e ]ed|been|paid|sold|taken|given|spent) "
)
_SHORTEST_STORY = 120
_SHORT = 60
_TITLE_FILLER = frozenset(
    spaced(
        "aita aitah wibta tifu that this with from after when about their them they have what because "
        "being want wanting telling into your would does just over even like"
    ).split()
)


@dataclass(slots=True)
class Line:
    sentence: Sentence
    part: Part
    cues: defaultdict[str, float]
    # How many of the title's words it repeats: the title says what the story is about.
    echo: int
    quotable: bool
    # From 0 at the story's first sentence to 1 at its last.
    place: float = 1.0


class Beats(NamedTuple):
    hook: str | None
    conflict: str | None
    twist: str | None
    payoff: str | None


def read_lines(title: str, body: str) -> list[Line]:
    stems = {
        f" {word[:5]}" for word in spaced(title[:300]).split() if len(word) > 3 and word not in _TITLE_FILLER
    }
    lines: list[Line] = []
    part: Part = "story"
    resume: Part | None = None
    told, paragraph = 0, -1
    for sentence in split_sentences(body):
        if resume and paragraph not in (-1, sentence.paragraph):
            part, resume = resume, None
        if heading := _HEADING.match(sentence.text):
            # A summary, or an edit above the story, ends with its paragraph.
            if heading["summary"] or (told < _SHORTEST_STORY and not heading["story"]):
                resume = resume or part
            part = next(name for name in ("update", "edit", "summary", "story") if heading[name])
            sentence = sentence._replace(
                start=sentence.start + heading.end(), text=sentence.text[heading.end() :]
            )
        # A heading alone on its line belongs to the paragraph below.
        paragraph = sentence.paragraph if sentence.text else -1
        if not sentence.text:
            continue
        text, words = sentence.text, spaced(sentence.text)
        cues = weigh(words)
        if hindsight := _HINDSIGHT.search(words):
            cues["reveal"] = max(cues["reveal"], 2.8 if hindsight["seen"] else 2.35)
        asks_reader = text.rstrip("!.)").endswith("?")
        quotable = (
            len(text) <= LONGEST_QUOTATION
            and words.count(" ") > 4
            and part != "summary"
            and not (cues["aside"] or asks_reader or text.endswith((":", ",")) or text.startswith("("))
        )
        lines.append(Line(sentence, part, cues, sum(stem in words for stem in stems), quotable))
        told += len(text) * (part == "story")
        # What follows the closing question is an afterword, whether or not it says so.
        if part == "story" and cues["plea"] and sentence.start > 0.7 * len(body):
            part = "edit"
    story = [line for line in lines if line.part == "story"]
    for number, line in enumerate(story):
        line.place = number / max(len(story) - 1, 1)
    return lines


def choose_beats(title: str, body: str, lines: list[Line]) -> Beats:
    story = [i for i, line in enumerate(lines) if line.quotable and line.part == "story"]
    later = [i for i, line in enumerate(lines) if line.quotable and line.part == "update"]

    def best(among: Iterable[int], score: Callable[[Line], float], floor: float) -> int | None:
        scored = ((score(lines[i]) - _roughness(lines[i]), -i) for i in among)
        top, at = max(scored, default=(floor - 1, 0))
        return -at if top >= floor else None

    twist = best((i for i in story + later if lines[i].place > 0.15), _as_twist, 2.8)
    after_twist = -1 if twist is None else twist
    payoff = best((i for i in later if i > after_twist), _as_payoff, 3.5)
    if payoff is None:
        payoff = best((i for i in story if i > after_twist and lines[i].place >= 0.6), _as_payoff, 2.4)
    story_end = len(lines) if payoff is None or payoff in later else payoff
    before_payoff = [i for i in story if i != twist and i < story_end]
    conflict = best(before_payoff, _as_conflict, 1.3)
    first_turn = min((i for i in (conflict, twist, payoff) if i is not None), default=len(lines))
    hook = best((i for i in story if i < first_turn and lines[i].place <= 0.5), _as_hook, _hook_floor(title))

    taken = {i for i in (hook, conflict, twist, payoff) if i is not None}
    quotations = [
        None if i is None else _quote(body, lines, i, taken) for i in (hook, conflict, twist, payoff)
    ]
    quotations[0] = quotations[0] or title_line(title)
    return distinct(quotations)


def title_line(title: str) -> str | None:
    if len(title) <= LONGEST_QUOTATION:
        return title.strip() or None
    return next((s.text for s in split_sentences(title) if len(s.text) <= LONGEST_QUOTATION), None)


def distinct(quotations: list[str | None]) -> Beats:
    """Drops a quotation that repeats an earlier one, as when a post opens with its title."""
    kept: list[str | None] = []
    for text in quotations:
        repeats = text and any(other and (text in other or other in text) for other in kept)
        kept.append(None if repeats else text)
    return Beats(*kept)


def _hook_floor(title: str) -> float:
    """What a sentence must score to beat the title. A plea or a bare label is easily beaten."""
    words = spaced(title[:LONGEST_QUOTATION])
    return 1.0 if words.count(" ") < 8 or " advice " in words or " update " in words else 2.0


def _roughness(line: Line) -> float:
    text = line.sentence.text
    return 1.5 * is_open(text) + 0.7 * (len(text) < 30) + 1.0 * ("**" in text)


def _is_spoken(line: Line) -> bool:
    return '"' in line.sentence.text or "“" in line.sentence.text


def _as_hook(line: Line) -> float:
    cues = line.cues
    pull = cues["stakes"] + 0.3 * cues["clash"] + 0.6 * min(line.echo, 4) + 0.5 * (line.place == 0)
    drag = cues["background"] + 1.5 * cues["leans"] + 1.5 * cues["musing"] + (len(line.sentence.text) > 220)
    # An early sentence that shares nothing with the title is about something else.
    return pull - drag - 3 * line.place - 0.8 * (line.echo == 0)


def _as_conflict(line: Line) -> float:
    cues = line.cues
    if not cues["clash"]:
        return 0
    pull = (
        cues["clash"]
        + 0.2 * cues["stakes"]
        + 0.15 * min(cues["clash"], 3) * min(line.echo, 4)
        + 0.5 * _is_spoken(line)
    )
    pull -= 0.8 * (not cues["narrator"] and not _is_spoken(line))
    return pull - 0.5 * cues["background"] - cues["musing"] - 5 * max(line.place - 0.7, 0.15 - line.place, 0)


def _as_twist(line: Line) -> float:
    cues = line.cues
    if not cues["reveal"] or cues["no_reveal"]:
        return 0
    return (
        cues["reveal"]
        + 0.25 * min(cues["stakes"], 3)
        - cues["background"] / 2
        - cues["musing"]
        - (line.place < 0.25)
    )


def _as_payoff(line: Line) -> float:
    cues = line.cues
    pull = cues["outcome"] + 0.15 * (cues["clash"] + cues["stakes"]) + 6 * (line.place - 0.75) + 1.2
    # All of an update comes after the story, so its place says nothing.
    return pull - 3 * cues["musing"] - cues["background"] - 2 * (line.part == "update")


def _quote(body: str, lines: list[Line], at: int, taken: set[int]) -> str:
    """The sentence, with a neighbour where it cannot stand alone. The neighbour is then taken too."""
    line = lines[at]
    short = len(line.sentence.text) < _SHORT
    looks_back = line.cues["leans"] and not line.cues["reveal"]
    neighbours = [at - 1] * bool(looks_back and len(line.sentence.text) < 2 * _SHORT) + [
        at + 1,
        at - 1,
    ] * short
    for other in neighbours:
        if 0 <= other < len(lines) and other not in taken:
            near = lines[other]
            if not near.quotable or near.part != line.part or near.cues["musing"] or near.cues["background"]:
                continue
            if both := joined(body, lines[min(at, other)].sentence, lines[max(at, other)].sentence):
                taken.add(other)
                return both
    return line.sentence.text
