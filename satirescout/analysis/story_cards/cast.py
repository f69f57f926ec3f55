"""Gathers the mentions of people into a cast."""

import re
from dataclasses import dataclass

from satirescout.analysis.story_cards.mentions import NARRATOR, Mention, find_mentions, roles
from satirescout.records.story_card import CastMember

MOST_CAST = 6

# More people than a story has, and a bound on the work for a text that is only a list of them.
_MOST_TRACKED = 40
_FIRST_PERSON = re.compile(r"\b(?:i|my|me|we|aitah?|tifu)\b", re.I)
_COUPLE = ("husband", "wife", "boyfriend", "girlfriend", "fiancé", "fiancée")
_SHORT_FOR = {
    "ex": ("ex-wife", "ex-husband", "ex-girlfriend", "ex-boyfriend"),
    "friend": ("best friend",),
    "partner": _COUPLE,
    "spouse": _COUPLE,
    "fiancé": ("fiancée",),
}


@dataclass(slots=True)
class _Person:
    member: CastMember
    role: str
    seniority: str | None
    weight: float = 0


def find_cast(title: str, body: str) -> list[CastMember]:
    narrator = CastMember(role=NARRATOR)
    people: list[_Person] = []
    for text, weight in ((title, 3.0), (body, 1.0)):
        for mention in find_mentions(text):
            if mention.role == NARRATOR:
                _fill(narrator, mention)
            elif person := _person(people, mention):
                _fill(person.member, mention)
                person.seniority = person.seniority or mention.seniority
                person.weight += weight * (1 if mention.owner == "my" else 0.7)
    for short, full in _SHORT_FOR.items():
        _fold(people, short, full)
    for person in people:
        member = person.member
        member.gender = member.gender or roles().gender.get(person.role)
        person.weight += bool(member.age) + (body.count(member.name) if member.name else 0)
        if (
            person.seniority
            and person.role in ("sister", "brother", "son", "daughter")
            and member.role == person.role
        ):
            member.role = f"{person.seniority} {member.role}"
    if any(p.member.role == "mother" for p in people) and any(p.member.role == "father" for p in people):
        people = [person for person in people if person.member.role != "parents"]
    people.sort(key=lambda person: -person.weight)
    # Someone named once in passing has no part, unless there is nobody else.
    cast = [person.member for person in people if person.weight >= 2]
    cast = cast or [person.member for person in people[:1] if person.weight >= 1]
    speaks = _FIRST_PERSON.search(title) or _FIRST_PERSON.search(body)
    return ([narrator, *cast] if speaks else cast)[:MOST_CAST]


def _person(people: list[_Person], mention: Mention) -> _Person | None:
    """The person meant: one already met, a new one, or None for a mere word ("a good mother")."""
    role, owner = mention.role, mention.owner
    described = bool(mention.name or mention.age)
    label = role if owner in ("my", "the", "", "their") else f"{owner}'s {role}"
    if mention.name and (named := next((p for p in people if p.member.name == mention.name), None)):
        return named
    alike = [p for p in people if p.role == role and _agrees(p, mention)]
    if owner == "their":
        others = [p for p in alike if p.member.role != role]
        if others:
            return others[0]
        # "His wife" may be the narrator, and "her mother" someone met already.
        if not described and (alike or role in _COUPLE):
            return None
        alike, label = [], f"{_last_owner(people)}{role}"
    elif owner != "":
        alike = [p for p in alike if p.member.role == label]
    if alike:
        return alike[0]
    is_relative_of_nobody = owner in ("the", "") and role not in roles().strangers and not described
    if len(people) >= _MOST_TRACKED or (is_relative_of_nobody and (owner or "-in-law" not in role)):
        return None
    people.append(_Person(CastMember(role=label), role, mention.seniority))
    return people[-1]


def _last_owner(people: list[_Person]) -> str:
    """Whose relative "her son" is: certain only while the story has one other person."""
    return f"{people[0].role}'s " if len(people) == 1 else "someone's "


def _agrees(person: _Person, mention: Mention) -> bool:
    member = person.member
    pairs = (
        (member.name, mention.name),
        (member.age, mention.age),
        (member.gender, mention.gender),
        (person.seniority, mention.seniority),
    )
    return all(known is None or new is None or known == new for known, new in pairs)


def _fill(member: CastMember, source: Mention | CastMember) -> None:
    if source.age and member.age in (None, source.age):
        member.age, member.gender = source.age, member.gender or source.gender
    if source.name and not member.name:
        member.name = source.name


def _fold(people: list[_Person], short: str, full: tuple[str, ...]) -> None:
    """ "My ex" and "my ex-wife" are one person unless the text tells them apart."""
    vague = next((p for p in people if p.member.role == short), None)
    exact = next((p for p in people if p.member.role in full), None)
    if vague and exact and _agrees(exact, Mention(short, name=vague.member.name, age=vague.member.age)):
        _fill(exact.member, vague.member)
        exact.weight += vague.weight
        people.remove(vague)
