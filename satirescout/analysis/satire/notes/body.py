"""Reads what a headline lacks from the story's text: place, people, lines and the closing beat."""

import re
from dataclasses import dataclass

from satirescout.analysis.satire.notes.lexicon import is_a, lexicon

_DATELINE = re.compile(r"([A-Z][A-Z.' -]{1,30}(?:, [A-Z][A-Za-z. ]{1,20}?)?) ?(?:[—–]|--) ?")
_NAME = r"[A-Z][a-z]+(?: [A-Z]\.)? (?:Mc|O[’'])?[A-Z][a-z]+(?:-[A-Z][a-z]+)?"
_PERSON = re.compile(
    rf"\b(?P<role>(?:\d\d?-year-old )?(?:[Ll]ocal |[Aa]rea |[A-Z]{{2,5}} )?[a-z-]{{2,20}} "
    rf"|\d\d?-year-old )?(?P<name>{_NAME})(?! [A-Z])(?P<age>, \d\d?(?=,))?"
)
_LINE = re.compile(r'[“"]([^“”"]{20,600})[”"]')
_CLOSING = re.compile(r"At (?:press|publishing) time, (.{15,320}?[a-z)][.!?][”\"]?)(?: (?=[A-Z])|$)")
_SENTENCE_END = re.compile(r"(?<=[a-z)][.!?]) (?=[A-Z])")
_SIGN_OFF = re.compile(r"(?i)\b(?:subscribe|click here|in the comments|read more|follow us)\b|https?:")
_NOWHERE = ("U.S.", "US", "USA", "WORLD")


@dataclass(frozen=True, slots=True)
class Body:
    place: str = ""
    people: tuple[str, ...] = ()
    lines: tuple[str, ...] = ()
    first_line: str = ""
    last_beat: str = ""
    # The action, if it can be seen, that a news lede opens on: "Arriving in their nicest cleats, ..."
    lede: str = ""


def read_body(text: str) -> Body:
    place = ""
    if dateline := _DATELINE.match(text):
        text = text[dateline.end() :]
        town, _, region = dateline[1].strip().partition(", ")
        place = ", ".join(
            part if len(part) < 3 or part.endswith(".") else part.title() for part in (town, region) if part
        )
    first = _SENTENCE_END.split(text[:600], maxsplit=1)[0]
    opening = first.partition(", ")[0]
    acts = (
        opening != first
        and opening.partition(" ")[0].lower() in lexicon().ing_forms
        and not opening.startswith(("According", "Following", "During"))
        and not is_a(lexicon().ing_forms[opening.partition(" ")[0].lower()], "saying", "commenting")
    )
    closing = _CLOSING.search(text)
    lines = (_SENTENCE_END.split(line)[0].strip(" ,") for line in _LINE.findall(text))
    return Body(
        place="" if place in _NOWHERE else place,
        people=_people(text[:2000]),
        lines=tuple(line for line in lines if 4 <= len(line.split()) <= 30),
        first_line=first if len(first) < 240 and first.endswith((".", "!")) else "",
        last_beat=closing[1] if closing else "",
        lede=opening[0].lower() + opening[1:]
        if dateline and acts and 3 < len(opening.split()) < 24 and "“" not in opening
        else "",
    )


def closing_paragraph(body: str) -> str:
    """A whole story's short last paragraph, which is where these sites put the final joke."""
    paragraphs = [part.strip() for part in body.splitlines() if part.strip()]
    last = paragraphs[-1] if len(paragraphs) > 2 else ""
    finished = last.rstrip('”"’').endswith((".", "!", "?")) and not last.endswith("...")
    return last if finished and 30 < len(last) < 300 and not _SIGN_OFF.search(last) else ""


def _people(text: str) -> tuple[str, ...]:
    """Only a name with a role or an age beside it is surely a person's."""
    found: dict[str, str] = {}
    for match in _PERSON.finditer(text):
        role = (match["role"] or "").strip()
        last = role.rpartition(" ")[2]
        if not (last.endswith("-old") or is_a(last, "he", "she", "people", "roles")):
            role = ""
        if role or match["age"]:
            role = re.sub("^(?:Local|[Aa]rea)", "local", role)
            age = f" ({match['age'][2:]})" if match["age"] else ""
            found.setdefault(match["name"], f"{role} {match['name']}{age}".strip())
    return tuple(found.values())[:2]
