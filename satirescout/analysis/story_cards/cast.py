"""Choose a story's cast: the people whom the model takes for principals, each once."""

import re
from collections import defaultdict
from typing import TYPE_CHECKING

from satirescout.analysis.normalisation import NormalisedText, composed, normalised
from satirescout.analysis.reader import threshold
from satirescout.analysis.story_cards.mentions import is_name, roles
from satirescout.analysis.story_cards.people import COUPLE, Person, find_people
from satirescout.analysis.story_cards.word_lists import word_lists
from satirescout.records.story_card import CastMember

if TYPE_CHECKING:
    from satirescout.analysis.reader.reading import Reading

MOST_PRINCIPALS = 4
UNRELATED = "person"

_LONGEST_NAME = 30
_FIRST_PERSON = re.compile(r"\b(?:i|my|me|we|aitah?|tifu)\b", re.I)
# The people of a very long text are taken from its opening, which bounds the work.
_MOST_CHARACTERS = 60_000
_MOST_WORDS_FOR_ONE = 4
_SURE = 0.4
_PARTNERS = {*COUPLE, "ex", "partner", "spouse"}
_OWN_RELATIVE = re.compile(r"\b(?:my|our) (?:[a-z]+ )?$", re.I)


def find_cast(reading: "Reading") -> list[CastMember]:
    text = normalised(reading.sentences.text[:_MOST_CHARACTERS])
    narrator, people = find_people(text.text)
    chances = _chances(reading, text, people)
    ranked = sorted(chances, key=lambda person: -chances[person])
    likely = [each for each in ranked if chances[each] >= threshold("principal")] or ranked[:1]
    principals: list[Person] = []
    for each in likely:
        if not _is_another_word(each, likely) and _earns_a_place(each, chances[each], principals):
            principals.append(each)
    for person in principals:
        member = person.member
        others = (
            word for word in person.words if word.lower() not in (member.role, (member.name or "").lower())
        )
        member.called = list({word.lower(): word for word in others}.values())[:_MOST_WORDS_FOR_ONE]
    cast = [person.member for person in principals[:MOST_PRINCIPALS]]
    return [narrator, *cast] if _FIRST_PERSON.search(text.text) else cast


def _earns_a_place(person: Person, chance: float, ahead: list[Person]) -> bool:
    """A doubled or mislabelled part misleads a writer more than a missing minor one."""
    member = person.member
    if not ahead or member.age or (member.name and member.role != UNRELATED):
        return True
    if any(_may_be_one(person, other) for other in ahead):
        return False
    is_guessed = member.role == UNRELATED or "'s " in member.role
    return chance >= (_SURE if is_guessed or len(ahead) > 1 else 0)


def _may_be_one(person: Person, other: Person) -> bool:
    """Tell whether two differ only in whose they are, or in the stage of a couple: "girlfriend" and "fiancée"."""
    genders = {person.member.gender, other.member.gender} - {None}
    stages = {each.role.removeprefix("ex-") for each in (person, other)}
    return person.role == other.role or (stages <= _PARTNERS and len(genders) < 2)


def _is_another_word(person: Person, cast: list[Person]) -> bool:
    """Whether "the woman", "the kid" or "my sisters" only speaks again of someone who has a relation or a name."""
    lists, member = word_lists("roles"), person.member
    others = [each for each in cast if each is not person]
    if member.name or member.age:
        return any(each.member.name and f"{each.member.name}s" == member.name for each in others)
    if covered := lists["covers"].get(member.role):
        return any(each.role in covered.split() for each in others)
    if gender := lists["plain"].get(member.role):
        related = (each for each in others if each.role not in lists["plain"])
        return any(each.member.gender == gender or each.role in ("partner", "ex") for each in related)
    return any(f"{each.role}s" == member.role for each in others)


def _chances(reading: "Reading", text: NormalisedText, people: list[Person]) -> dict[Person, float]:
    """Give each word that the model marks to a person, and rate each person by their surest words."""
    owners = {
        at: person for person in people for span in person.spans for at in range(*text.source_span(*span))
    }
    names = {each.member.name.lower(): each for each in people if each.member.name}
    marks: dict[Person, list[float]] = defaultdict(list)
    loose: dict[str, Person] = {}
    for mark in reading.people:
        word = composed(text.source[mark.start : mark.end])
        person = owners.get(mark.start) or names.get(word.lower())
        is_word = word.isalpha() and len(word) <= _LONGEST_NAME
        if person is None and is_word and mark.principal >= threshold("principal") / 2:
            before = text.source[max(0, mark.start - 20) : mark.start]
            person = loose.get(word.lower()) or _person_called(word, mark.name, before, people)
            if person:
                loose[word.lower()] = person
                person.words.append(word)
        if person:
            marks[person].append(mark.principal)
    # One mention counts for less than two.
    return {person: sum(sorted([*own, 0.5 * max(own)])[-2:]) / 2 for person, own in marks.items()}


def _person_called(word: str, name_chance: float, before: str, people: list[Person]) -> Person | None:
    """The person behind a word that no pattern gave to anyone: one already met, a new one, or None."""
    known, lower = roles(), word.lower()
    if role := known.by_spelling.get(lower):
        return next((each for each in people if each.role == role), None) or _added(people, role)
    lists = word_lists("roles")
    if lower in lists["not_people"].split():
        return None
    if lower in lists["plain"]:
        return _plainly_called(lists["plain"][lower], lower, before, people)
    if len(word) > 1 and word[0].isupper() and (name_chance >= 0.2 or word.isupper()) and is_name(word):
        return _added(people, UNRELATED, word)
    return _added(people, lower) if len(word) > 2 and word.islower() else None


def _plainly_called(gender: str, word: str, before: str, people: list[Person]) -> Person:
    """ "The lady" is the story's one customer or neighbour, if it has one, and "my kid" its one child."""
    known = roles()
    if gender == "child":
        own = bool(_OWN_RELATIVE.search(before))
        alike = [p for p in people if p.role in ("son", "daughter") and (p.member.role == p.role) == own]
    else:
        plain = word_lists("roles")["plain"]
        alike = [
            each
            for each in people
            if plain.get(each.role) == gender
            or (each.role in ("customer", "neighbor") and each.member.gender in (None, gender))
        ]
    if len(alike) == 1:
        return alike[0]
    person = _added(people, word)
    person.member.gender = known.gender.get(word) or (
        "F" if gender == "F" else "M" if gender == "M" else None
    )
    return person


def _added(people: list[Person], role: str, name: str | None = None) -> Person:
    people.append(Person(CastMember(role=role, name=name, gender=roles().gender.get(role)), role, None))
    return people[-1]
