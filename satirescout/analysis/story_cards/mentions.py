"""Find each mention of a person, with the age, gender and name written beside it."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import Literal, NamedTuple

from satirescout.analysis.story_cards.word_lists import word_lists

Gender = Literal["F", "M"]
NARRATOR = "narrator"
# A smaller number beside "I" or "me" counts something else.
_YOUNGEST_NARRATOR = 11

_TOKEN = re.compile(r"[^\W_]+(?:['’][a-zA-Z]{1,2}\b)?|[^\s*_\\-]")
_YEARS = r"(?:y/?o\b|y\.o\.?|(?:years?|yrs?)[ -]old)"
_SEX = r"(?:female|male|woman|man|f|m)\b"
# After a person: "(28F)", "[28 f]", "F28", ", 28,", "(28yo)".
_TAG = re.compile(
    rf" ?(?P<open>[(\[,])? ?(?:(?P<name>(?-i:[A-Z][a-z]{{1,14}})),? (?<!male )(?<!now )(?<!age ))??(?:now |aged? )?"
    rf"(?:(?P<sex>{_SEX}|[fm](?=\d))[ ,/]{{0,2}}(?P<age>\d\d?)\b"
    rf"|(?P<years>\d\d?)(?: ?(?P<unit>{_YEARS}))?(?:[ ,/-]{{0,2}}(?P<sex2>{_SEX}))?(?!\w))(?P<close> ?[)\],])?",
    re.I,
)
# Before a role: "5 year old son", "28F sister".
_TAG_BEFORE = re.compile(rf"(?<![\w.])(\d\d?)(?:[ -]?{_YEARS}| ?([fm])\b)[)\]]? (?:[a-z]+ )?$", re.I)
_OF_YEARS = re.compile(r" of (?:almost |over |nearly )?[\w.+]{1,6} (?:years?|yrs?|months?)\b")
_OWNER_TAG = re.compile(r" ?[(\[]")
_IS_AGED = re.compile(
    rf"(?:['’]?m| am|,? who(?: is|['’]s)| is)(?: now| only| currently)?(?P<article> an?)? \(?(?P<age>\d\d?)"
    rf"(?:(?:[ -]?{_YEARS}| ?(?={_SEX}))(?: ?(?P<sex>{_SEX}|girl|guy))?|(?=[,)]|\.(?!\d)| and | now\b| but ))",
    re.I,
)
_NAME = r"[\"“'‘]?(?P<name>[A-Z](?:[a-z]{1,14}|(?=[\"”'’]? ?[(\[])))\b(?!['’]\w)[\"”'’]?"
_NAME_AFTER = re.compile(rf"(?: (?:named|called)|,| ?\()? ?{_NAME}")
# "Sarah is my sister", "Ella (store manager)", "with Sam, a friend".
_NAME_BEFORE = re.compile(
    r"(?P<inside>[a-z] |[“\"])?\b(?P<name>[A-Z][a-z]{1,14})[”\"]?(?: \(\w{2,4}\))?"
    r"(?: is (?:my|our) | ?\((?:my |our |his |her |the )?|(?(inside), (?:my|our|his|her|a) |(?!)))(?:[a-z]+ )?$"
)
_CALLED = re.compile(
    r"[^.!?\n]{0,50}?[.,(]?\s?\(?(?i:(?:let['’]?s|['’]ll|will|shall|we can) (?:just )?"
    r"(?:call|name|refer to)(?: her| him| them)?(?: as)?|(?:guy|girl|man|woman) (?:named|called)|(?:his|her) name is) "
    r"[\"“'‘*]{0,2}(?P<name>[A-Z][A-Za-z]{0,14})\b"
)
# Someone with a tag and no role: "a guy (24M)", "Susan(F24)", "she [27f]".
_UNRELATED = re.compile(
    r"\b(?:(?P<pronoun>[Ss]?[Hh]e|him|her)|guy|girl|man|woman|lady|boy|person|(?P<name>[A-Z][a-z]{0,14}))"
    r"[\"”'’]?(?= ?[(\[])"
)
_VERB = re.compile(r" (?:[a-z]+ed|said|was|is|had|has|went|got|and|would|did)\b")
_CAPITALISED = re.compile(r"\b[A-Z][a-z]{0,14}\b")
_MINE = frozenset(("my", "our"))
_THEIRS = frozenset(("his", "her", "their"))
_ARTICLES = frozenset(("the", "a", "an", "this"))
_BREAKS = frozenset(word_lists("roles")["breaks"].split())
_PLAIN_ROLES = {("F", True): "woman", ("M", True): "man", ("F", False): "girl", ("M", False): "boy"}
_KINDS = {"older": "older", "oldest": "older", "eldest": "older", "big": "older"} | dict.fromkeys(
    ("younger", "youngest", "little"), "younger"
)


class Mention(NamedTuple):
    role: str
    # "my", "the", a pronoun ("his", "her", "their"), the owner ("sister"), or "" where no word says whose.
    owner: str = "my"
    name: str | None = None
    age: int | None = None
    gender: Gender | None = None
    seniority: str | None = None
    span: tuple[int, int] = (0, 0)


class Roles(NamedTuple):
    by_spelling: dict[str, str]
    gender: dict[str, Gender]
    strangers: frozenset[str]
    not_names: frozenset[str]
    first_words: frozenset[str]


@cache
def roles() -> Roles:
    lists = word_lists("roles")
    listed = {
        kind: [role.strip() for role in lists[kind].split(",")] for kind in ("F", "M", "either", "strangers")
    }
    spellings = {re.sub("[ -]", "", role): role for group in listed.values() for role in group} | lists[
        "also"
    ]
    genders: dict[str, Gender] = dict.fromkeys(listed["F"], "F")
    genders |= dict.fromkeys(listed["M"], "M")
    first = {re.split("[ -]", role)[0] for role in spellings.values()} | {"step", "co", "grand", "room"}
    return Roles(
        spellings,
        genders,
        frozenset(listed["strangers"]),
        frozenset(lists["not_names"].split()),
        frozenset(first | set(spellings)),
    )


def find_mentions(text: str) -> Iterator[Mention]:
    known = roles()
    tokens = list(_TOKEN.finditer(text))
    words = [token[0].lower().replace("’", "'") for token in tokens]
    role_at: dict[int, str] = {}
    free = 0
    for i, word in enumerate(words):
        # "One of my roommates" is one person.
        if (
            word[:-1] in known.by_spelling
            and word[-1] == "s"
            and words[max(i - 3, 0) : i - 1] == ["one", "of"]
        ):
            word = words[i] = word[:-1]
        if word in ("i", "me", "my", "myself", "i'm", "im", "i've", "ive", "i'd"):
            says_age = word in ("i'm", "im") and not _OWNER_TAG.match(text, tokens[i].end())
            at = tokens[i].start() + 1 if says_age else tokens[i].end()
            # In "my 30F sister" the tag is the sister's; in "my (30F) sister" it is the writer's.
            if word != "my" or _OWNER_TAG.match(text, at):
                age, gender, _, _ = _details(text, at, may_be_aged=word[0] == "i")
                if age and age >= _YOUNGEST_NARRATOR:
                    yield Mention(NARRATOR, age=age, gender=gender)
        elif i >= free and word.removesuffix("'s") in known.first_words:
            for size in (3, 2, 1):
                spelling = "".join(words[i : i + size])
                if i + size <= len(words) and (role := known.by_spelling.get(spelling.removesuffix("'s"))):
                    free = i + size
                    if words[free : free + 1] == ["day"]:
                        break
                    role_at[free - 1] = role
                    owner = _owner(words, i, role_at, tokens)
                    before = text[max(tokens[i].start() - 30, 0) : tokens[i].start()]
                    mention = _describe(text, tokens[free - 1].end(), before, role, spelling.endswith("'s"))
                    yield mention._replace(
                        owner=owner,
                        name=mention.name or _name_before(text, tokens[i].start(), spelling),
                        seniority=_KINDS.get(words[i - 1]) if i else None,
                        span=(tokens[i].start(), tokens[free - 1].end()),
                    )
                    break


def find_unrelated(text: str) -> Iterator[Mention]:
    """Their role is the word for their age and gender, or "" after a pronoun, which only points to someone."""
    uses = Counter(_CAPITALISED.findall(text))
    for found in _UNRELATED.finditer(text):
        age, gender, _, _ = _details(text, found.end(), may_be_aged=False)
        # A title's capitals look like names, but only a name comes up again.
        if age and gender and (not found["name"] or (is_name(found["name"]) and uses[found["name"]] > 1)):
            role = "" if found["pronoun"] else _PLAIN_ROLES[gender, age >= 18]
            yield Mention(role, name=found["name"], age=age, gender=gender, span=found.span())


def _owner(words: list[str], at: int, role_at: dict[int, str], tokens: list[re.Match[str]]) -> str:
    bracketed, plain = False, 0
    for i in range(at - 1, max(at - 10, -1), -1):
        word = words[i]
        if word in ")]([":
            if word in "([" and not bracketed:
                break
            bracketed = word in ")]"
        elif bracketed:
            continue
        elif word in _MINE:
            return "my"
        elif word in _THEIRS:
            return word
        elif word in _ARTICLES:
            return {"has": "their", "have": "my"}.get(words[i - 1], "the") if i else "the"
        elif i in role_at and (plain == 0 or word.endswith("'s")):
            return role_at[i]
        elif word.endswith("'s"):
            return (
                "" if word[:-2] in ("he", "she", "it", "that", "who", "there", "let") else tokens[i][0][:-2]
            )
        elif word.endswith("s") and (unmarked := _unmarked_owner(word)):
            return unmarked
        else:
            plain += word.isalpha() and word not in ("year", "old")
            if word in _BREAKS or not word.isalnum() or plain > 2:
                break
    return ""


def _name_before(text: str, at: int, spelling: str) -> str | None:
    found = None if spelling.endswith("'s") else _NAME_BEFORE.search(text, max(0, at - 50), at)
    return found["name"] if found and is_name(found["name"]) else None


def _unmarked_owner(word: str) -> str | None:
    """The owner in "my roommates brother" or "her bosses wife"."""
    spellings = roles().by_spelling
    return spellings.get(word[:-1]) or spellings.get(word.removesuffix("es"))


def _describe(text: str, end: int, before: str, role: str, possessive: bool) -> Mention:
    if span := _OF_YEARS.match(text, end):
        end = span.end()
    age, gender, name, after = _details(text, end, may_be_aged=not possessive)
    if not possessive and not name:
        named = _NAME_AFTER.match(text, after)
        # In "I told my sister, Tom laughed", the comma ends a clause.
        if named and named[0].startswith(",") and named[0][-1].isalpha() and _VERB.match(text, named.end()):
            named = None
        if named and is_name(named["name"]):
            name = named["name"]
            if not age:
                age, gender, _, _ = _details(text, named.end(), may_be_aged=True)
        elif (called := _CALLED.match(text, after)) and not _names_a_role(text[after : called.start("name")]):
            name = called["name"]
    tag = _TAG_BEFORE.search(before) if not age else None
    if (
        tag
        and not re.search(r"[(\[]$", before[: tag.start()])
        and not re.search(r"(?:['’]s|\band|\bmy) $", before, re.I)
    ):
        age, gender = int(tag[1]) or None, _gender(tag[2])
    return Mention(role, name=name, age=age, gender=gender)


def _details(text: str, at: int, *, may_be_aged: bool) -> tuple[int | None, Gender | None, str | None, int]:
    """The age, gender and name in a tag that starts here, and where the tag ends."""
    if tag := _TAG.match(text, at):
        sex, name = tag["sex"] or tag["sex2"], tag["name"]
        enclosed = tag["open"] and tag["close"] and not text[tag.end() : tag.end() + 1].isdigit()
        # "gave my son 20 dollars" and "left me 2 years ago" hold no age.
        if (sex or enclosed or (tag["unit"] and tag["open"])) and not (name and not is_name(name)):
            return int(tag["age"] or tag["years"]) or None, _gender(sex), name, tag.end()
    if may_be_aged and (said := _IS_AGED.match(text, at)):
        word = (said["sex"] or "").lower()
        return int(said["age"]) or None, _gender({"girl": "f", "guy": "m"}.get(word, word)), None, said.end()
    return None, None, None, at


def _gender(word: str | None) -> Gender | None:
    return None if not word else "M" if word[0] in "mM" else "F"


def is_name(word: str) -> bool:
    known = roles()
    return word not in known.not_names and word.lower() not in known.by_spelling


def _names_a_role(text: str) -> bool:
    return any(word in roles().by_spelling for word in re.findall(r"\w+", text.lower()))
