"""Gathers the mentions of people into a cast."""

import re
from collections import deque
from dataclasses import dataclass

from satirescout.analysis.story_cards.mentions import NARRATOR, Mention, find_mentions, find_unrelated, roles
from satirescout.records.story_card import CastMember

MOST_CAST = 6

# More people than a story has, and a bound on the work for a text that is only a list of them.
_MOST_TRACKED = 40
_FIRST_PERSON = re.compile(r"\b(?:i|my|me|we|aitah?|tifu)\b", re.I)
_COUPLE = ("husband", "wife", "boyfriend", "girlfriend", "fiancé", "fiancée")
_IN_LAWS = {
    f"{spouse}'s {relative}": f"{relative}-in-law"
    for spouse in ("husband", "wife")
    for relative in ("mother", "father", "sister", "brother")
} | {"brother's wife": "sister-in-law", "sister's husband": "brother-in-law"}
_PRONOUNS = {"his": "M", "her": "F", "their": None}
_SHORT_FOR = {
    "ex": ("ex-wife", "ex-husband", "ex-girlfriend", "ex-boyfriend"),
    "friend": ("best friend",),
    "partner": _COUPLE,
    "spouse": _COUPLE,
    "fiancé": ("fiancée",),
}


@dataclass(slots=True, eq=False)
class _Person:
    member: CastMember
    role: str
    seniority: str | None
    weight: float = 0


def find_cast(title: str, body: str) -> list[CastMember]:
    narrator = CastMember(role=NARRATOR)
    people: list[_Person] = []
    recent: deque[_Person] = deque(maxlen=2)
    for text, weight in ((title, 3.0), (body, 1.0)):
        for mention in find_mentions(text):
            if mention.role == NARRATOR:
                _fill(narrator, mention)
            elif person := _person(people, _with_owner(mention, recent)):
                if person not in recent:
                    recent.append(person)
                _fill(person.member, mention)
                person.seniority = person.seniority or mention.seniority
                person.weight += weight * (1 if mention.owner == "my" else 0.7)
    for short, full in _SHORT_FOR.items():
        _fold(people, short, full)
    for mention in find_unrelated(f"{title}\n{body}"):
        _place(people, narrator, mention)
    for person in people:
        member = person.member
        member.gender = member.gender or roles().gender.get(person.role)
        person.weight += bool(member.age) + (
            body.count(member.name) if member.name and len(member.name) > 1 else 0
        )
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


def _with_owner(mention: Mention, recent: deque[_Person]) -> Mention:
    """Reads "her son" as the son of the woman last mentioned, and "husband's mother" as an in-law."""
    if mention.owner in _PRONOUNS:
        wanted = _PRONOUNS[mention.owner]
        for person in reversed(recent):
            gender = person.member.gender or roles().gender.get(person.role)
            fits = gender in (wanted, None) if wanted else mention.age or mention.name
            is_group = person.role in ("parents", "in-laws")
            if is_group and wanted:
                continue
            if fits and person.role != mention.role and person.member.role == person.role:
                # His wife, when he is the narrator's husband, is the narrator.
                if not (person.role in _COUPLE and mention.role in _COUPLE):
                    mention = mention._replace(owner=person.role)
                break
    in_law = _IN_LAWS.get(f"{mention.owner}'s {mention.role}")
    return mention._replace(role=in_law, owner="my") if in_law else mention


def _person(people: list[_Person], mention: Mention) -> _Person | None:
    """The person meant: one already met, a new one, or None for a mere word ("a good mother")."""
    role, owner = mention.role, mention.owner
    described = bool(mention.name or mention.age)
    if mention.name and (named := next((p for p in people if p.member.name == mention.name), None)):
        return named
    owner = next((p.role for p in people if p.member.name == owner), owner)
    unowned = owner in ("the", "") or owner in _PRONOUNS
    label = role if unowned or owner == "my" else f"{owner}'s {role}"
    if owner in _PRONOUNS:
        # A bare "wife" would be read as the narrator's.
        label = f"{owner} {role}"
    alike = [p for p in people if p.role == role and _agrees(p, mention)]
    if owner in _PRONOUNS:
        alike = [p for p in alike if p.member.role != role or described]
    elif not unowned:
        alike = [p for p in alike if p.member.role == label]
    if alike:
        return alike[0]
    stands_alone = (role in roles().strangers or "-in-law" in role) and owner not in _PRONOUNS
    if len(people) >= _MOST_TRACKED or (unowned and not described and not stands_alone):
        return None
    people.append(_Person(CastMember(role=label), role, mention.seniority))
    return people[-1]


def _place(people: list[_Person], narrator: CastMember, mention: Mention) -> None:
    """A tag with no role describes someone already met, or else a person of its own."""
    members = [person.member for person in people]
    named = [each for each in members if mention.name and each.name == mention.name]
    aged = [each for each in members if each.age == mention.age and each.gender in (None, mention.gender)]
    if known := named or [each for each in aged if not (each.name and mention.name)]:
        _fill(known[0], mention)
    elif not mention.role:
        fitting = [p for p in people if not p.member.age and roles().gender.get(p.role) == mention.gender]
        if len(fitting) == 1:
            _fill(fitting[0].member, mention)
    elif len(people) < _MOST_TRACKED and (narrator.age, narrator.gender) != (mention.age, mention.gender):
        people.append(_Person(CastMember(role=mention.role), mention.role, None, weight=1))
        _fill(people[-1].member, mention)


def _agrees(person: _Person, mention: Mention) -> bool:
    member = person.member
    pairs = (
        (member.name, mention.name),
        # An update, years on, gives the same spouse another age.
        (None if member.role in ("husband", "wife") else member.age, mention.age),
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
