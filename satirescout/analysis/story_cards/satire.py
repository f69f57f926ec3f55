"""The card of a satire piece."""

import re

from satirescout.analysis.normalisation import composed
from satirescout.analysis.story_cards.beats import distinct, title_line
from satirescout.analysis.story_cards.cues import spaced, weigh
from satirescout.analysis.story_cards.mentions import NARRATOR, find_mentions, roles
from satirescout.analysis.story_cards.places import MOST_PLACES, find_places
from satirescout.analysis.story_cards.sentences import LONGEST_QUOTATION, Sentence, is_open, split_sentences
from satirescout.records.satire import SatirePiece
from satirescout.records.story_card import CastMember, StoryCard

_DATELINE = re.compile(r"[A-Z][A-Z.' -]{1,30}(?:, [A-Z][A-Za-z. ]{1,20}?)? ?(?:[—–]|--) ?")
_SIGN_OFF = re.compile(
    r"(?i)\b(?:subscribe|click here|in the comments|read more|follow us|appeared first)\b|https?:"
)
_CLOSING = re.compile(r"At (?:press|publishing) time")
_FINISHED = re.compile(r"(?<!\.)[.!?][\"”’)]{0,2}$")
_PERSON = re.compile(r"(?:(\d\d?)-year-old )?(.*?) ?((?:[A-Z][\w’'.-]+ ){1,2}[A-Z][\w’'-]+)(?: \((\d\d?)\))?")
_AGED = re.compile(r"(\d\d?)-year-old ?(.*)")
_SPEECH = re.compile(r'“[^“”]*”|"[^"]*"')
_NEW_WORDS = 10
_USUAL_SECONDS = 45


def satire_card(piece: SatirePiece) -> StoryCard:
    body = piece.body or ""
    beats = distinct([title_line(piece.headline), *_body_beats(piece.headline, body)])
    cast, places = _cast_and_places(piece.headline, body)
    duration = piece.adaptation_notes.estimated_duration
    return StoryCard(
        **beats._asdict(),
        cast=cast,
        locations=places,
        running_seconds=int(duration[:-1]) if duration else _USUAL_SECONDS,
    )


def _body_beats(headline: str, body: str) -> tuple[str | None, str | None, str | None]:
    """The headline is the hook. The body sets the scene, may turn, and ends on its last joke."""
    if dateline := _DATELINE.match(body):
        body = body[dateline.end() :]
    sentences = [s for s in split_sentences(body) if not _SIGN_OFF.search(s.text)]
    whole = [s for s in sentences if _is_quotable(s)]
    if not whole:
        return None, None, None
    # A teaser stops before the last joke.
    ends = len(sentences) > 2 and _FINISHED.search(sentences[-1].text) and whole[-1] in sentences[-2:]
    payoff = next((s for s in whole if _CLOSING.match(s.text)), whole[-1] if ends else None)
    before = [s for s in whole if payoff is None or s.start < payoff.start]
    cues = {s: weigh(spaced(s.text)) for s in before}
    twist = next((s for s in before[1:] if cues[s]["reveal"] >= 4 and not cues[s]["no_reveal"]), None)
    early = [s for s in before if twist is None or s.start < twist.start]
    clashes = (s for s in early if cues[s]["clash"] >= 3 and not cues[s]["leans"])
    # With no open clash, the lede sets the joke going, unless it only says the headline again.
    known = set(spaced(headline).split())
    ledes = (s for s in early[:1] if len(set(spaced(s.text).split()) - known) >= _NEW_WORDS)
    conflict = next(clashes, None) or next(ledes, None)
    return conflict and conflict.text, twist and twist.text, payoff and payoff.text


def _is_quotable(sentence: Sentence) -> bool:
    text = sentence.text
    return 25 <= len(text) <= LONGEST_QUOTATION and bool(_FINISHED.search(text)) and not is_open(text)


def _cast_and_places(headline: str, body: str) -> tuple[list[CastMember], list[str]]:
    from satirescout.analysis.satire.notes.clauses import head_of
    from satirescout.analysis.satire.notes.lexicon import is_a
    from satirescout.analysis.satire.notes.story import read_story

    story = read_story(composed(headline), composed(body), has_scene=True)
    cast = []
    for person in story.body.people:
        if found := _PERSON.fullmatch(person):
            age = found[1] or found[4]
            cast.append(
                CastMember(role=found[2] or "interviewee", name=found[3], age=int(age) if age else None)
            )
    clause = story.headline.clause
    subject = clause.subject if clause else story.headline.speaker
    if subject and (story.slots["actor"] or story.slots["speaker"]):
        head = subject[head_of(subject)]
        name = story.slots["name"] or None
        role = "lead" if name else re.sub(r"^(?:an?|the) ", "", story.slots["lead"])
        same = next((m for m in cast if head.key in f"{m.role} {m.name}".lower().split()), None)
        # The headline's "Area Dad" is the body's one "local father".
        if same is None and len(cast) == 1 and not name and is_a(head.key, "he", "she"):
            sex, noun = "he" if is_a(head.key, "he") else "she", cast[0].role.split()[-1]
            is_local = cast[0].role.startswith("local ") and (noun == "resident" or is_a(noun, sex))
            same = cast[0] if is_local or noun == "interviewee" else None
        lead = same or CastMember(role=role, name=name)
        lead.role = role if lead.role == "interviewee" else lead.role
        if aged := _AGED.fullmatch(lead.role):
            lead.age, lead.role = int(aged[1]), aged[2] or "lead"
        lead.gender = "M" if is_a(head.key, "he") else "F" if is_a(head.key, "she") else None
        cast = [lead, *(member for member in cast if member is not lead)]
    if not cast:
        found_roles = (m.role for m in find_mentions(f"{headline}\n{body[:300]}") if m.role != NARRATOR)
        cast = [
            CastMember(role=role, gender=roles().gender.get(role)) for role in dict.fromkeys(found_roles)
        ][:3]
    places = [re.sub(r"^(?:an?|the) ", "", place) for place in story.places]
    named = " ".join(places).lower()
    # The lede sets the scene. A place that comes up later, or in speech, is only mentioned.
    lede = _SPEECH.sub(" ", body.partition("\n")[0])
    places += [place for place in find_places(f"{headline}\n{lede}") if place.lower() not in named]
    if story.body.place:
        places = [*places[: MOST_PLACES - 1], story.body.place]
    return cast, list(dict.fromkeys(places))[:MOST_PLACES]
