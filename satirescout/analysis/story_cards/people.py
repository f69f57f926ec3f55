"""Group the mentions of people by person, with each one's relation to the narrator."""

import re
from collections import deque
from dataclasses import dataclass, field

from satirescout.analysis.story_cards.mentions import NARRATOR, Mention, find_mentions, find_unrelated, roles
from satirescout.records.story_card import CastMember

# More people than a story has, and a bound on the work for a text that is only a list of them.
_MOST_TRACKED = 40
COUPLE = ("husband", "wife", "boyfriend", "girlfriend", "fiancé", "fiancée")
_IN_LAWS = {
    f"{spouse}'s {relative}": f"{relative}-in-law"
    for spouse in ("husband", "wife")
    for relative in ("mother", "father", "sister", "brother")
} | {"brother's wife": "sister-in-law", "sister's husband": "brother-in-law"}
_PRONOUNS = {"his": "M", "her": "F", "their": None}
_SHORT_FOR = {
    "ex": ("ex-wife", "ex-husband", "ex-girlfriend", "ex-boyfriend"),
    "friend": ("best friend",),
    "partner": COUPLE,
    "spouse": COUPLE,
    "fiancé": ("fiancée",),
}


@dataclass(slots=True, eq=False)
class Person:
    member: CastMember
    role: str
    seniority: str | None
    spans: list[tuple[int, int]] = field(default_factory=list)
    words: list[str] = field(default_factory=list)
    """What the text calls them, as it spells it."""


def find_people(text: str) -> tuple[CastMember, list[Person]]:
    """The narrator, and everyone else whom a word for a relation or a tag such as "(28F)" introduces."""
    narrator = CastMember(role=NARRATOR)
    people: list[Person] = []
    recent: deque[Person] = deque(maxlen=2)
    body = text.partition("\n")[2] or text
    for found in find_mentions(text):
        # A title's capitals look like names, but a name comes up in the story too.
        mention = found._replace(name=None) if found.name and found.name not in body else found
        if mention.role == NARRATOR:
            _fill(narrator, mention)
        elif person := _person(people, _with_owner(mention, recent)):
            if person not in recent:
                recent.append(person)
            _fill(person.member, mention)
            person.seniority = person.seniority or mention.seniority
            person.spans.append(mention.span)
            person.words.append(re.sub(r"['’]s$", "", text[slice(*mention.span)]))
    for short, full in _SHORT_FOR.items():
        _fold(people, short, full)
    for mention in find_unrelated(text):
        _place(people, narrator, mention)
    for person in people:
        member = person.member
        member.gender = member.gender or roles().gender.get(person.role)
        if person.seniority and member.role in ("sister", "brother", "son", "daughter"):
            member.role = f"{person.seniority} {member.role}"
    return narrator, people


def _with_owner(mention: Mention, recent: deque[Person]) -> Mention:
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
                if not (person.role in COUPLE and mention.role in COUPLE):
                    mention = mention._replace(owner=person.role)
                break
    in_law = _IN_LAWS.get(f"{mention.owner}'s {mention.role}")
    return mention._replace(role=in_law, owner="my") if in_law else mention


def _person(people: list[Person], mention: Mention) -> Person | None:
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
    people.append(Person(CastMember(role=label), role, mention.seniority))
    return people[-1]


def _place(people: list[Person], narrator: CastMember, mention: Mention) -> None:
    """A tag with no role describes someone already met, or else a person of its own."""
    members = [person.member for person in people]
    named = [each for each in members if mention.name and each.name == mention.name]
    aged = [each for each in members if each.age == mention.age and each.gender in (None, mention.gender)]
    if known := named or [each for each in aged if not (each.name and mention.name)]:
        _fill(known[0], mention)
        people[members.index(known[0])].spans.append(mention.span)
    elif not mention.role:
        fitting = [p for p in people if not p.member.age and roles().gender.get(p.role) == mention.gender]
        if len(fitting) == 1:
            _fill(fitting[0].member, mention)
    elif len(people) < _MOST_TRACKED and (narrator.age, narrator.gender) != (mention.age, mention.gender):
        people.append(Person(CastMember(role=mention.role), mention.role, None, [mention.span]))
        _fill(people[-1].member, mention)


def _agrees(person: Person, mention: Mention) -> bool:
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


def _fold(people: list[Person], short: str, full: tuple[str, ...]) -> None:
    """ "My ex" and "my ex-wife" are one person unless the text tells them apart."""
    vague = next((p for p in people if p.member.role == short), None)
    exact = next((p for p in people if p.member.role in full), None)
    if vague and exact and _agrees(exact, Mention(short, name=vague.member.name, age=vague.member.age)):
        _fill(exact.member, vague.member)
        exact.spans += vague.spans
        exact.words += vague.words
        people.remove(vague)
