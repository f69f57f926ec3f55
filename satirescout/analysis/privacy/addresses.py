"""Street addresses, found from their house number, with the flat, town and postcode that follow."""

import re

from satirescout.analysis.privacy.detail import Detail

_PLAIN_ROADS = "street|st|avenue|ave|road|rd|boulevard|blvd|lane|ln|crescent|terrace|parkway|pkwy"
# These are everyday words too, so they count only after a capitalised name.
_OTHER_ROADS = (
    "drive|dr|court|ct|place|pl|way|close|circle|square|highway|hwy|trail|row|alley|loop|plaza|gardens|grove"
    "|mews|parade|pike|str|broadway"
)
_NOT_A_NAME = (
    r"(?!(?:the|a|an|my|our|his|her|their|your|this|that|of|on|in|to|at|up|down|off|from|for|and|or|with|by"
    r"|across|along|over|per|is|was|i|it|way|lane|different|other|more|big|long|old|new|busy|[ap]m|hr|min|km"
    r"|(?:sec|second|minute|min|hour|hr|day|week|month|year|yr|mile|block|house|door"
    r"|car|time|foot|meter|metre|yard|kid|lane|dollar|point)s?|feet|ft|mph|people)\b)"
)
_NAME = r"(?:[A-ZÀ-ÞΑ-Ω][\w'’-]{0,24}+\.?|[0-9]{1,3}(?:st|nd|rd|th))"
_FOREIGN_ROADS = "rue|rua|calle|avenida|avda|piazza|viale|strada|carrer|chemin|praça|ulica|ul"
_NUMBER_FIRST = re.compile(
    rf"[0-9]{{1,6}}(?:[ /-][0-9]{{1,5}})?[A-Da-d]?,? (?:"
    rf"(?:(?i:{_NOT_A_NAME}){_NAME} ){{1,4}}(?:(?i:{_PLAIN_ROADS})|(?=[A-Z])(?i:{_OTHER_ROADS}))\b"
    rf"|(?i:(?:{_NOT_A_NAME}[a-z]{{1,20}}+ ){{1,2}}(?:{_PLAIN_ROADS})\b(?! trips?\b))"
    rf"|(?i:(?:{_FOREIGN_ROADS})\.? (?:(?:de|du|des|la|del|da|do) ){{0,2}}[\w'’-]{{2,25}})(?: {_NAME}){{0,2}}"
    rf")(?: (?:[NS][EW]|North|South|East|West)\b)?"
)
_ROAD_ENDINGS = (
    *("strasse", "straße", "str.", "gasse", "platz", "allee", "weg", "straat", "laan", "gracht", "plein"),
    *("gatan", "gata", "vägen", "veien", "vegen", "vej", "gade", "katu", "braut", "utca", " u."),
)
_NUMBER_LAST = re.compile(
    rf"\b(?:(?:(?i:{_FOREIGN_ROADS})\.?|Via) (?:(?:de|du|des|la|del|della|da|do) ){{0,2}}"
    rf"(?:{_NAME},? ){{1,3}}"
    # The look-ahead spares every word but the last from being tried against each ending.
    rf"|(?:{_NAME} )?(?=\S*+ (?:[uU]\. )?\Z)[\w-]{{0,30}}(?i:{'|'.join(map(re.escape, _ROAD_ENDINGS))}) "
    r"|(?i:p\.? ?o\.? box|post office box|(?:psc|unit) [0-9]{3,5},? box) )\Z"
)
_ROAD_WORDS = frozenset([*_FOREIGN_ROADS.split("|"), "via", "box"])
_POSTCODE = (
    r"(?:[0-9]{5}(?:-[0-9]{4})?|[A-Z]{1,2}[0-9][A-Z0-9]? ?[0-9][A-Z]{2}|[A-Z][0-9][A-Z] ?[0-9][A-Z][0-9]"
    r"|(?:NSW|VIC|QLD|WA|SA|TAS|ACT|NT) [0-9]{4})\b"
)
_GAP = r"[,\s]{1,4}"
_REST = re.compile(
    rf"(?:\.?{_GAP}(?i:(?:apt|apartment|suite|ste|unit|flat)\.? #?|#)[0-9]{{1,5}}[A-Za-z]?\b){{0,2}}"
    rf"(?:\.?(?:{_GAP}{_NAME}){{0,5}}?{_GAP}{_POSTCODE}|(?:\.?, [a-z ]{{3,25}},? [a-z]{{2}} [0-9]{{5}}\b))?"
)
_POSTCODE_LABEL = re.compile(
    r"\b(?:zip|zip ?code|post(?:al)? ?code)(?: is|:)? (?P<letters>[A-Z]{0,2})\Z", re.I
)
_LABELLED_POSTCODE = re.compile(rf"(?i:{_POSTCODE})|[0-9]{{4,6}}\b")
_POSTCODE_WORDS = frozenset(["zip", "code", "zipcode", "postcode"])
_HOUSE_NUMBER = re.compile(r"[0-9]{1,5}[A-Da-d]?\b")


def address_at(text: str, start: int) -> Detail | None:
    """The address whose number begins at `start`, if there is one."""
    reach = max(0, start - 60)
    before = text[reach:start].lower()
    if not before.endswith(("$", "£", "€", ":")) and (match := _NUMBER_FIRST.match(text, start)):
        return _with_rest(text, start, match.end())
    words = before.replace(".", " ").replace(":", " ").split()[-5:]
    if (
        (before[:-1].endswith(_ROAD_ENDINGS) or not _ROAD_WORDS.isdisjoint(words))
        and (number := _HOUSE_NUMBER.match(text, start))
        and (road := _NUMBER_LAST.search(text, reach, start))
    ):
        return _with_rest(text, road.start(), number.end())
    if (
        not _POSTCODE_WORDS.isdisjoint(words)
        and (label := _POSTCODE_LABEL.search(text, reach, start))
        and (code := _LABELLED_POSTCODE.match(text, label.start("letters")))
    ):
        return Detail(*code.span(), "address")
    return None


def _with_rest(text: str, start: int, end: int) -> Detail:
    rest = _REST.match(text, end)
    return Detail(start, rest.end() if rest else end, "address")
