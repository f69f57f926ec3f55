"""Find the dateline, opening, spoken line, named people and turn of a satire article. All are quotations."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from satirescout.analysis.story_cards.sentences import is_open, split_sentences

_DATELINE = re.compile(r"([A-Z][A-Z.' -]{1,30}(?:, [A-Z][A-Za-z. ]{1,20}?)?) ?(?:[—–]|--) ?")
_NOWHERE = ("U.S.", "US", "USA", "WORLD")
_NAME = r"[A-Z][a-z]+(?: [A-Z]\.)? (?:Mc|O[’'])?[A-Z][a-z]+(?:-[A-Z][a-z]+)?"
_PERSON = re.compile(
    r"\b(?:(?P<years>\d\d?)-year-old )?(?:(?P<local>[Ll]ocal|[Aa]rea) )?(?:(?P<role>[a-z-]{3,20}) )?"
    rf"(?P<name>{_NAME})\b(?! [A-Z])(?:, (?P<age>\d\d?)(?=,))?"
)
# "Pacing the kitchen, a local father ...". An opening on a verb of speech shows nothing.
_ACTION = re.compile(
    r"(?!(?:Accord|Follow|Dur|Say|Call|Not|Claim|Stat|Explain|Insist|Stress|Cit|Promis|Warn|Reveal|Admitt|Describ"
    r"|Argu|Assert|Declar|Express|Emphasiz|Tout|Mark|Confirm|Announc|Urg|Vow|Hop|Someth|Noth|Everyth|Anyth)ing\b)"
    r"[A-Z][a-z]{2,}ing(?: (?!that\b)[^\s,“”\"]+){3,22}(?=, (?:an?|the|local|area|[A-Z]\w+|\d+-year-old) )"
)
_LINE = re.compile(r"[“\"]([A-Z][^“”\"]{15,600})[”\"],? (?:said|says|he said|she said|wrote|added)\b")
_CLOSING = re.compile(r"(?:At|As of) (?:press|publishing|publication) time\b|(?i:update):")
_TURN = re.compile(
    r"^(?:However|Unfortunately|Instead|In the end|In a twist)\b"
    r"|\b(?:turn(?:ed|s) out|backfired|only to (?:find|discover|learn|realize|be))\b"
    r"|\blater (?:admitted|discovered|revealed|learned|realized|emerged)\b"
)
_SPEECH = re.compile(r"“[^“”]*(?:”|$)|\"[^\"]*(?:\"|$)")
_SIGN_OFF = re.compile(
    r"(?i)\b(?:subscribe|click here|in the comments|read more|follow us|appeared first)\b|https?:"
)
_FINISHED = re.compile(r"(?<!\.)[.!?][\"”’)]{0,2}$")
_LONGEST_BODY, _LONGEST_SENTENCE = 20_000, 400
_OPENING = re.compile(r"\S+(?:\s+\S+){5,39}")


class Person(NamedTuple):
    name: str
    role: str | None
    age: int | None


@dataclass(frozen=True, slots=True)
class Body:
    place: str | None = None
    opening: str | None = None
    """Up to 40 words of the first sentence."""
    action: str | None = None
    line: str | None = None
    people: tuple[Person, ...] = ()
    sentences: tuple[str, ...] = ()
    """Those that can be quoted whole."""
    reversal: str | None = None
    closing: str | None = None
    """The "At press time" sentence, where these sites put their last turn."""
    last: str | None = None
    """The last sentence, unless the text is a teaser."""


@lru_cache(maxsize=64)
def read_body(text: str | None) -> Body:
    if not text:
        return Body()
    dateline = _DATELINE.match(text)
    story = text[dateline.end() if dateline else 0 : _LONGEST_BODY]
    sentences = [each.text for each in split_sentences(story) if not _SIGN_OFF.search(each.text)]
    if not sentences:
        return Body()
    whole = [each for each in sentences if _is_quotable(each)]
    narration = _SPEECH.sub(" ", story)
    later = [each for each in whole if each != sentences[0]]
    # A turn is the article's own: what a character says is not one.
    turns = (each for each in later if _TURN.search(_SPEECH.sub("“”", each)) and each[:20] in narration)
    is_whole = len(sentences) > 2 and len(text) <= _LONGEST_BODY and _FINISHED.search(sentences[-1])
    return Body(
        place=_place(dateline[1].strip()) if dateline else None,
        opening=_found(_OPENING.match(sentences[0][:_LONGEST_SENTENCE])),
        action=_found(_ACTION.match(sentences[0])) if dateline else None,
        line=_spoken_line(story),
        people=_people(story[:2000]),
        sentences=tuple(whole),
        reversal=next((each for each in turns if not _CLOSING.match(each)), None),
        closing=next(filter(_CLOSING.match, later), None),
        last=whole[-1] if is_whole and whole and whole[-1] in sentences[-2:] else None,
    )


def _found(match: re.Match[str] | None) -> str | None:
    return match[0] if match else None


def _is_quotable(sentence: str) -> bool:
    return (
        25 <= len(sentence) <= _LONGEST_SENTENCE
        and bool(_FINISHED.search(sentence))
        and not is_open(sentence)
    )


def _place(dateline: str) -> str | None:
    parts = (part if len(part) < 3 or part.endswith(".") else part.title() for part in dateline.split(", "))
    return None if dateline in _NOWHERE else ", ".join(parts)


def _spoken_line(story: str) -> str | None:
    lines = (each.text.rstrip(",") for speech in _LINE.findall(story) for each in split_sentences(speech)[:1])
    return next((line for line in lines if 4 <= len(line.split()) <= 35), None)


def _people(story: str) -> tuple[Person, ...]:
    """Only a name with an age, or with "local" before its role, is surely a person's."""
    found: dict[str, Person] = {}
    for match in _PERSON.finditer(story):
        age, is_described = match["years"] or match["age"], match["years"] or match["local"]
        if age or (match["local"] and match["role"]):
            role = match["role"] if is_described else None
            found.setdefault(match["name"], Person(match["name"], role, int(age) if age else None))
    return tuple(found.values())[:3]
