"""Make the story card of a satire piece."""

import re
from typing import Literal

from satirescout.analysis.satire.body import Body, read_body
from satirescout.analysis.satire.classifiers import load_classifier
from satirescout.analysis.satire.engine import Subject
from satirescout.analysis.story_cards.beats import distinct, title_line
from satirescout.analysis.story_cards.mentions import roles
from satirescout.analysis.story_cards.places import MOST_PLACES, find_places
from satirescout.analysis.story_cards.sentences import LONGEST_QUOTATION
from satirescout.records.satire import SatirePiece
from satirescout.records.story_card import CastMember, StoryCard

_SPEECH = re.compile(r'“[^“”]*”|"[^"]*"')
_WORD = re.compile(r"\w+")
_NEW_WORDS = 10
_USUAL_SECONDS = 45
_GENDERS: dict[str, Literal["F", "M"]] = {"man": "M", "guy": "M", "boy": "M", "woman": "F", "girl": "F"}
_SETTINGS = {"hall": "government room", "court": "court or police station", "lab": "laboratory"}


def satire_card(piece: SatirePiece) -> StoryCard:
    """The headline is the hook. The body sets the scene, may turn, and ends on its last joke."""
    body = read_body(piece.body)
    classifier = load_classifier("builtin" if piece.engine == "builtin" else "semantic")
    staging = classifier.predict(Subject(piece.headline, piece.body).excerpt).staging
    quotations = (_set_up(piece.headline, body), body.reversal, body.closing or body.last)
    beats = distinct(
        [
            title_line(piece.headline),
            *(each if len(each or "") <= LONGEST_QUOTATION else None for each in quotations),
        ]
    )
    # A place that comes up after the first paragraph, or in speech, is only mentioned.
    lede = _SPEECH.sub(" ", (piece.body or "").partition("\n")[0])
    places = find_places(f"{piece.headline}\n{lede}")
    if staging.setting and not places:
        places = [_SETTINGS.get(staging.setting, staging.setting)]
    duration = piece.adaptation_notes.estimated_duration
    return StoryCard(
        **beats._asdict(),
        cast=_cast(staging.lead, body),
        locations=[*places[: MOST_PLACES - 1], body.place] if body.place else places,
        running_seconds=int(duration[:-1]) if duration else _USUAL_SECONDS,
    )


def _set_up(headline: str, body: Body) -> str | None:
    """The first sentence, unless it only says the headline again."""
    first = body.sentences[0] if body.sentences else ""
    new_words = set(_WORD.findall(first.lower())) - set(_WORD.findall(headline.lower()))
    return first if len(new_words) >= _NEW_WORDS and first.startswith(body.opening or first) else None


def _cast(lead: str | None, body: Body) -> list[CastMember]:
    gender_of = (_GENDERS | roles().gender).get
    cast = [
        CastMember(
            role=person.role or "interviewee",
            name=person.name,
            age=person.age,
            gender=gender_of(person.role or ""),
        )
        for person in body.people
    ]
    if not lead:
        return cast
    noun = lead.split()[-1].lower()
    gender = gender_of(noun)
    # The headline's "Area Dad" is the body's first "local father".
    if cast and (
        noun in f"{cast[0].role} {cast[0].name}".lower() or (gender and cast[0].gender in (None, gender))
    ):
        cast[0].role = lead if cast[0].role == "interviewee" else cast[0].role
        cast[0].gender = cast[0].gender or gender
        return cast
    return [CastMember(role=lead, gender=gender), *cast]
