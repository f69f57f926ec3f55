"""Read what follows the street in an address: unit, town, region, country and postcode."""

import re
from typing import NamedTuple

from satirescout.analysis.privacy.lexicon import lexicon, word_set

UNIT = (
    r"(?i:(?:apt|apartment|suite|ste|unit|flat|floor|level|studio|room|bldg|building"
    r"|piso|puerta|appt|appartamento|apto)\.? ?(?:#|no\.? )?|# ?|(?-i:RD ))"
    r"(?:[0-9]{1,5}[A-Za-z]?|[A-H]-?[0-9]{0,3})\b|[0-9]{1,2}(?:st|nd|rd|th) [Ff]loor\b"
    r"|[0-9]{1,2}\.?[ºª](?: ?[A-H]\b)?"
)
LETTERED_POSTCODE = r"[A-Z]{1,2}[0-9][A-Z0-9]? ?[0-9][A-Z]{2}|[A-Z][0-9][A-Z] ?[0-9][A-Z][0-9]"
POSTCODE = (
    rf"(?:(?i:{LETTERED_POSTCODE})|[AC-Y][0-9][0-9W] [A-Z0-9]{{4}}|[0-9]{{4}} ?[A-Z]{{2}}"
    r"|[0-9]{4,5}-[0-9]{3,4}|[0-9]{2,3}-[0-9]{3,4}|[0-9]{3} [0-9]{2}|(?:[A-Z]{1,2}-)?[0-9]{4,6})"
    r"(?![\w%]|[ ,./-][0-9]{3}|[./:-][0-9])"
)
WORD = r"[^\W\d_][\w'’-]{0,30}+"
PARTICLES = word_set(
    "de del della di da do dos das du des la le les el al van von der den am an im upon on under nad pod na"
    " u y sur en of the"
)
_COUNTRIES = word_set(
    "argentina australia austria bangladesh belgium brasil brazil bulgaria canada chile china colombia "
    "croatia cyprus czechia denmark deutschland egypt england estonia finland france germany ghana greece "
    "greenland hungary iceland india indonesia ireland israel italy japan kenya korea latvia lithuania "
    "luxembourg malaysia malta mexico morocco netherlands nigeria norway pakistan peru philippines poland "
    "portugal romania russia scotland serbia singapore slovakia slovenia spain sweden switzerland taiwan "
    "thailand tunisia turkey uae uk ukraine uruguay usa vietnam wales"
) | {"united states", "united kingdom", "new zealand", "south africa", "czech republic"}
_FUNCTION_WORDS = word_set(
    "i a he she it we you they my his her our their your this that and but or so if when then which who "
    "where since until for from with to at by in is was are were has had not no yes please edit thanks"
)
_TOKEN = re.compile(
    r"(?P<gap>\.?[ ,]{0,3}(?:\r?\n[ \t>,]{0,8}){0,2})"
    rf"(?:(?P<unit>{UNIT})|(?P<postcode>{POSTCODE})"
    rf"|(?P<number>[0-9]{{1,3}})(?=,?\s+(?:{POSTCODE}|{UNIT})|[ ,]*(?:\n|\Z))"
    rf"|(?P<word>{WORD}|\({WORD}\))(?![:@/\w]|\.\w))"
)
_LINE_END = re.compile(r"[ .,]{0,3}(?:\r?\n|\Z)")
_CLAUSE_END = re.compile(r" ?(?:[^\w\s]|\r?\n|\Z)")
_IN_TOWN = re.compile(rf" in(?= ({WORD}))")
_MOST_TOKENS = 16


class Locality(NamedTuple):
    end: int
    is_postal: bool
    """It has a unit, or a town with a postcode or country, so what stands before it is a street."""


def locality_after(text: str, street_end: int) -> Locality:
    known = lexicon()
    end = position = street_end
    is_postal = has_unit = has_postcode = new_line = doubtful = False
    towns, previous = 0, ""
    if (town := _IN_TOWN.match(text, position)) and (town[1][0].isupper() or not known.is_word(town[1])):
        position = town.end()
    for _ in range(_MOST_TOKENS):
        if not (token := _TOKEN.match(text, position)) or not (gap := token["gap"]):
            break
        position, word = token.end(), (token["word"] or "").strip("()")
        name = word.lower()
        if gap[0] == "." and "," not in gap and word and previous not in ("st", "mt", "ft"):
            # A full stop ends the sentence, unless it only shortens "St." and a postcode is still to come.
            if towns or has_unit or (known.is_word(word) and "\n" not in gap):
                break
            doubtful = True
        new_line = new_line or "\n" in gap
        # In most of Europe the town follows its postcode.
        follows_postcode = has_postcode and ("\n" not in gap or not towns)
        if token["unit"]:
            end, is_postal, has_unit = position, is_postal or not doubtful, True
        elif token["postcode"]:
            if has_postcode or _is_year_or_sum(text, token, previous):
                break
            end, has_postcode, doubtful = position, True, False
            is_postal = is_postal or towns > 0
        elif token["number"]:
            if towns and (has_unit or new_line) and not has_postcode and _LINE_END.match(text, position):
                end = position
        elif name in _COUNTRIES or f"{previous} {name}" in _COUNTRIES:
            is_postal = is_postal or (towns > (name not in _COUNTRIES) and not doubtful)
            end, towns, doubtful = position, towns + 1, False
        elif name in _FUNCTION_WORDS and not (word.isupper() and len(word) == 2 and towns):
            if (
                not re.match(r",?\s+[0-9]{5}\b", text[position : position + 12])
                or not towns
                or name not in ("in", "or")
            ):
                break
        elif word.islower() and (name in PARTICLES or known.is_word(word)):
            # A lower-case word may be part of a town's name, but only a postcode or country proves it.
            if name not in PARTICLES:
                if doubtful and previous not in PARTICLES and known.is_word(previous) and not has_unit:
                    break
                doubtful = True
        else:
            towns += 1
            is_person = towns == 1 and name in known.given_names and not has_unit and not has_postcode
            # With no comma before it, an ordinary word is as likely to go on with a headline.
            doubtful = doubtful or (
                towns == 1 and gap == " " and position - len(word) - 1 == street_end and known.is_word(word)
            )
            if has_postcode and not follows_postcode:
                break
            if follows_postcode and word[0].isupper() and (not doubtful or previous in PARTICLES):
                end, is_postal = position, True
            elif not doubtful and _ends_a_town(text, position, new_line and not has_unit, is_person):
                end, is_postal = position, is_postal or has_postcode
        previous = name
    return Locality(end, is_postal)


def _ends_a_town(text: str, end: int, on_a_later_line: bool, may_be_a_person: bool) -> bool:
    """Tell a town from the first word of what is said next."""
    if on_a_later_line:
        return _LINE_END.match(text, end) is not None
    return not may_be_a_person or _CLAUSE_END.match(text, end) is not None


def _is_year_or_sum(text: str, token: re.Match[str], previous: str) -> bool:
    code = token["postcode"]
    if not code.isdigit() or len(code) != 4:
        return False
    if code[:2] in ("19", "20") and token["gap"] == " " and lexicon().is_word(previous):
        return True
    following = re.match(rf" ({WORD})", text[token.end() : token.end() + 32])
    if (
        following
        and following[1].islower()
        and following[1].endswith("s")
        and lexicon().is_word(following[1])
    ):
        return True
    return previous in PARTICLES
