"""Find street addresses from their house number, in the formats of many countries."""

import re
from collections.abc import Iterator

from satirescout.analysis.privacy.detail import Detail
from satirescout.analysis.privacy.lexicon import lexicon
from satirescout.analysis.privacy.localities import (
    LETTERED_POSTCODE,
    PARTICLES,
    POSTCODE,
    UNIT,
    WORD,
    locality_after,
)

Span = tuple[int, int]

_PLAIN_ROADS = "street|st|avenue|ave|road|rd|boulevard|blvd|lane|ln|crescent|terrace|parkway|pkwy"
# These are everyday words too, so they count only after a capitalised name.
_OTHER_ROADS = (
    "drive|dr(?!\\.? (?:seuss|oz|phil|pepper))|court|ct|place|pl|"
    "way|close|circle|cir|square|sq|highway|hwy|trail|row|alley|loop|plaza|gardens"
    "|grove|mews|parade|pike|str|broadway|cove|crossing|quay|wharf|esplanade|turnpike|expressway|cres|marg"
)
# And these only after "at" or the like.
_RARE_ROADS = (
    "park|hill|green|view|walk|rise|ridge|run|point|pass|path|bend|heights|hollow|landing|meadows?|fields?"
    "|glen|vale|chase|croft|gate|end|bank|cottages|villas|estates?|commons?|creek|manor|trace|yard|circuit"
)
_ROADS_BEFORE_A_NAME = (
    "rue|rua|calle|avenida|avda|av|avenue|boulevard|piazza|viale|corso|strada|carrer|chemin|praça|ulica|ul"
    "|rúa|οδός|λεωφόρος|улица|ул|largo|alameda|plac|pl|allée|impasse|quai|paseo|travessa|jalan|aleja"
)
_NOT_A_NAME = (
    r"(?!(?:the|a|an|my|our|his|her|their|your|this|that|of|on|in|to|at|up|down|off|from|for|and|or|with|by"
    r"|across|along|over|per|is|was|i|it|way|lane|different|other|more|[ap]m|hr|min|km|[mgt]b|hard"
    r"|(?:sec|second|minute|min|hour|hr|day|week|month|year|yr|mile|block|house|door"
    r"|car|time|foot|meter|metre|yard|kid|lane|dollar|point)s?|feet|ft|mph|people)\b)"
)
_NAME = r"(?:[A-ZÀ-ÞĀ-žΑ-ΩА-Я][\w'’-]{0,24}+\.?|[0-9]{1,3}(?:st|nd|rd|th))"
_NUMBER = r"[0-9]{1,6}(?:[/-][0-9]{1,5}){0,2}(?:[A-Ha-h]| bis| 1/2)?"
_COMPASS = r"(?: (?:[NS][EW]|[NSEW](?=[,.])|North|South|East|West)\b)?"
_LINKS = r"(?:(?:de|du|des|la|le|del|della|di|da|do|dos) |[dl]['’]){0,2}"
_LOWER_NAME = rf"{_NOT_A_NAME}(?:[a-z]{{1,20}}+|[0-9]{{1,3}}(?:st|nd|rd|th)) "
_NUMBER_FIRST = re.compile(
    rf"{_NUMBER},? (?:"
    rf"(?:(?i:{_NOT_A_NAME}){_NAME} ){{1,4}}(?:(?i:{_PLAIN_ROADS})|(?=[A-Z])(?i:{_OTHER_ROADS}))\b"
    rf"|(?i:(?!(?:big|long|old|new|busy) (?:{_PLAIN_ROADS}))(?:{_LOWER_NAME}){{1,2}}(?:{_PLAIN_ROADS})\b"
    r"(?! (?:trips?|signs?|lights?|parking|rage|tests?)\b))"
    rf"|(?i:(?:{_ROADS_BEFORE_A_NAME})\.? {_LINKS}{_NOT_A_NAME}[^\W\d][\w'’-]{{1,25}})"
    rf"(?: {_LINKS}(?!{UNIT}){_NAME}(?<!\.)){{0,3}}"
    r"|(?:County Road|State Route|Highway|Route) [0-9]{1,4}\b"
    rf"){_COMPASS}"
)
_ANY_ROAD = f"{_PLAIN_ROADS}|{_OTHER_ROADS}|{_RARE_ROADS}"
_NUMBER_FIRST_AFTER_A_CUE = re.compile(
    rf"{_NUMBER},? (?:(?P<capitalised>(?:(?i:{_NOT_A_NAME}){_NAME} ){{1,3}}(?=[A-Z]))|(?i:{_LOWER_NAME}){{1,3}})"
    rf"(?i:{_ANY_ROAD})\b"
)
_ROAD_ENDINGS = (
    *(
        "strasse",
        "straße",
        "str",
        "gasse",
        "platz",
        "allee",
        "weg",
        "damm",
        "ufer",
        "straat",
        "laan",
        "gracht",
    ),
    *("plein", "dreef", "kade", "gatan", "gata", "vägen", "väg", "veien", "vegen", "vei", "stien", "vej"),
    *(
        "gade",
        "singel",
        "torget",
        "katu",
        "kuja",
        "ntie",
        "braut",
        "stræti",
        "straeti",
        "vegur",
        "utca",
        "útja",
        "ulica",
        "cesta",
    ),
)
_ROADS_AFTER_A_NAME = frozenset(["u", "út", "tér", "tee", "tn", "mnt", "iela", "sokak", "caddesi"])
_ROAD_WORDS = frozenset([*_ROADS_BEFORE_A_NAME.split("|"), "via"]) - {
    "avenue",
    "boulevard",
    "largo",
    "alameda",
}
_HOUSE_NUMBER = re.compile(rf"{_NUMBER}(?![\w%]|[.,:][0-9]|['’]s)")
_NEXT_WORD = re.compile(rf" ({WORD})")
_AFTER_A_UNIT = re.compile(
    rf"(?i:flat|apartment|unit|studio) [0-9]{{1,4}}[A-Za-z]?(?:, |\n)({_NAME} ){{1,3}}{_NAME}(?<!\.)"
)
_QUANTITY = re.compile(
    r" (?:(?:sec|second|minute|min|hour|hr|day|night|week|month|year|yr|mile|time|dollar)s?|[ap]\.?m|or|to)\b",
    re.IGNORECASE,
)
# Most numbers in a story. Ruling them out first saves time.
_AGE_OR_COUNT = re.compile(
    r"(?<=[(\[])[0-9]{1,2} ?[FfMm]?[)\]]"
    r"|[0-9]+ (?:(?:minute|min|hour|day|week|month|year|yr|time|kid|dollar)s?|[ap]m|or|to|people)\b"
    r"|(?<= I['’]m | was |I am |bout |like | the | and | are | had |have | for )"
    r"[0-9]+(?:[.)](?![0-9])| (?:and|but|when|so|at|of|in|other|older|younger)\b)"
)
_WORD_BEFORE = re.compile(rf"(?<![\w'’-])({WORD})(\.?)(?:,| no\.?| nr\.?)? \Z")
_YEAR = re.compile(r"(?:19|20)[0-9]{2}\b")
_BUILDING = re.compile(rf"(?<![\w$£€.,])(?!{_YEAR.pattern})[0-9]{{3,6}} \Z")
_PREFIX = re.compile(
    rf"(?<![\w$£€.,:/-])(?:(?:{UNIT}),?\s{{1,3}}|(?i:unit|flat|apt|studio|level) )?"
    rf"(?:[0-9]{{1,6}} ){{0,2}}(?:C[/.] ?)?\Z"
)
_HOME_CUE = re.compile(
    r"\b(?:(?:liv(?:e[ds]?|ing)|resid(?:e[ds]?|ing)|located|house|home|flat|apartment|place)(?: is)? (?:at|on)"
    r"|address(?:es)?(?: is| was|,? which is)?:?|(?:house|place) is)\s{1,8}\Z",
    re.IGNORECASE,
)
_DESTINATION_CUE = re.compile(
    r"\b(?:moved|sen[dt]|mail(?:ed)?|ship(?:ped)?|deliver(?:ed)?|come)(?: it| them)? (?:in)?to \Z",
    re.IGNORECASE,
)
_WHEREABOUTS_CUE = re.compile(r"\b(?:(?:is|are) (?:at|on)|(?:meet \w+|arrived|off|up) at) \Z", re.IGNORECASE)
_ROAD_WORD_AFTER = re.compile(rf"\.? (?i:{_PLAIN_ROADS})\b")
_FIRM_ROAD = re.compile(rf"(?<!Wall)(?<!Sesame) (?i:{_PLAIN_ROADS})\b")
_PLACE_CUE = re.compile(
    r"(?:\b(?:at|to|on|in|from|outside|near|onto|into|down|is) |[:\n][ >]{0,8}|\A)\Z", re.IGNORECASE
)

_POST_BOX = re.compile(
    r"\b(?:p\.? ?o\.? ?box|post(?: office)? ?box|postfach|postbus|(?:psc|cmr|unit) [0-9]{3,5},? box) #?[0-9]{1,6}\b"
    r"|(?:\b(?:uss|usns|usnv|uscgc) [^\n,]{2,30}[,\s]{1,3})?\b[adf]po,? a[aep] [0-9]{5}\b",
    re.IGNORECASE,
)
_CORNER_SIDE = (
    rf"(?:[0-9]{{1,5}} )?(?:[a-z]{{2,3}}\.? ){{0,2}}{_NAME}"
    rf"(?: (?:[a-z]{{1,3}}\.? )??(?:{_NAME}|[0-9]{{1,5}}\.?)){{0,4}}"
)
_CORNER = re.compile(
    rf"\b(?:[Tt]he )?(?:[Cc]orner|[Ii]ntersection) of {_CORNER_SIDE}(?: [a-z]{{2,8}}\.?)? (?:and|&) "
    rf"(?:[a-z]{{2,3}} ){{0,2}}{_NAME}(?<!\.)(?: (?!I\b){_NAME}(?<!\.)){{0,3}}"
)
# One side's house number shows a corner in any case.
_NUMBERED_CORNER = re.compile(
    rf"\b(?:the )?corner of (?=[^\n,]{{0,60}}[0-9])(?:{_NOT_A_NAME}[\w.'’-]{{1,30}} ){{1,6}}and"
    rf"(?: {_NOT_A_NAME}{WORD}){{1,2}}",
    re.IGNORECASE,
)
_CROSS_STREET = re.compile(rf"(?:\b(?:at|on|to|is|of) |: {{1,8}}|\n)({_NAME}(?<!\.) (?:and|&) )\Z")
_LABELLED_POSTCODE = re.compile(
    rf"\b(?i:(?:zip|zip ?code|post(?:al)? ?code|eircode)(?: is| was|:)? )({POSTCODE}|[0-9]{{3}}\b)"
)
_STATES = (
    "A[KLRZ]|C[AOT]|D[CE]|FL|GA|HI|I[ADLN]|K[SY]|LA|M[ADEINOST]|N[CDEHJMVY]|O[HKR]|PA|RI|S[CD]|T[NX]|UT|V[AT]"
    "|W[AIVY]"
)
# A British or Canadian postcode is a few houses wide. "PS4 1TB" and "M1 8GB" only look like one.
_LONE_POSTCODE = re.compile(
    rf"\b(?=\w{{2,4}} \w{{3}}\b)(?:{LETTERED_POSTCODE})\b(?<![GT]B|[AP]M|TH|ST|ND|RD)"
    rf"|\b(?:{_NAME} )?{_NAME}, (?:{_STATES}) [0-9]{{5}}(?:-[0-9]{{4}})?\b"
)
_HOUSES = "cottage|house|farm|lodge|rectory|vicarage|barn|hall|grange|mill"
_NUMBERLESS_STREET = re.compile(
    rf"\b(?:(?:(?i:{_NOT_A_NAME}){_NAME}(?<!\.) ){{1,4}}(?=[A-Z])(?i:{_ANY_ROAD}|{_HOUSES})\b{_COMPASS}"
    rf"|{_LOWER_NAME}(?:{_PLAIN_ROADS})\b"
    rf"|(?=[A-Z])(?i:{_ROADS_BEFORE_A_NAME}|via)\.? {_LINKS}{_NAME}(?: {_LINKS}{_NAME}){{0,2}}"
    rf"|[A-ZÄÖÜ][\w-]{{2,30}}(?:{'|'.join(_ROAD_ENDINGS)})\b)"
)
_POSTCODE_CUE = re.compile(
    rb"0(?=[ a-z]{0,2}0)(?:[a-z]? ?0[a-z][a-z0]\b(?<!th|st|nd|rd|am|pm)"
    rb"|(?<![0$.,]0)0000\b|(?:(?<=, 0)|(?<= (?:nsw|vic|qld|tas|act) 0)|(?<= (?:sa|wa|nt) 0))000\b)"
)
_UNITS = "one|two|three|four|five|six|seven|eight|nine"
_SPELLED_NUMBER = (
    rf"(?:{_UNITS}|ten|eleven|twelve|(?:thir|four|fif|six|seven|eigh|nine)teen"
    r"|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred)"
)
_SPELLED_ADDRESS = re.compile(
    rf"(?i:(?:number )?(?:{_SPELLED_NUMBER}[ -]){{1,4}})"
    rf"(?:(?i:{_NOT_A_NAME}){_NAME} ){{1,3}}(?=[A-Z])(?i:{_ANY_ROAD})\b"
)
_CHINESE = re.compile(
    r"(?:(?![在住是到于址的了去来和])[\u4e00-\u9fff]){2,20}[路街道巷弄] ?[0-9]{1,5} ?[号號弄]"
    r"(?:[\u4e00-\u9fff]{0,6}?[0-9]{1,5}(?:号楼|单元|[号號栋幢楼樓层室]))*+"
)


def address_at(text: str, start: int) -> Detail | None:
    """Find the address whose house number begins at `start`."""
    if text[start - 1 : start] in ("$", "£", "€") or not (number := _HOUSE_NUMBER.match(text, start)):
        return None
    if _AGE_OR_COUNT.match(text, start):
        return None
    street = _marked_street(text, number)
    if street is None and not text[start - 1 : start].isalpha():
        street = _unmarked_street(text, number)
    return _whole_address(text, *street) if street and not _is_headline_wording(text, *street) else None


def _is_headline_wording(text: str, start: int, end: int) -> bool:
    """Tell "5 Easy Court Cases To Win" from an address: its words are ordinary, and more of them follow."""
    following = _NEXT_WORD.match(text, end)
    if not following or not following[1].istitle() or locality_after(text, end).is_postal:
        return False
    if _FIRM_ROAD.search(text, start, following.end()):
        return False
    return lexicon().is_word(following[1])


def other_addresses(text: str, outline: bytes, words: frozenset[bytes]) -> Iterator[Detail]:
    """Find what has no house number: streets, post boxes, street corners and postcodes. Chinese addresses too."""
    if not words.isdisjoint((b"box", b"postbox", b"postfach", b"postbus", b"apo", b"fpo", b"dpo")):
        yield from (_whole_address(text, *match.span()) for match in _POST_BOX.finditer(text))
    if not words.isdisjoint((b"corner", b"intersection")):
        corners = (*_CORNER.finditer(text), *_NUMBERED_CORNER.finditer(text))
        yield from (_whole_address(text, *match.span()) for match in corners)
    if not words.isdisjoint((b"zip", b"zipcode", b"postcode", b"postal", b"code", b"eircode")):
        yield from (Detail(*match.span(1), "address") for match in _LABELLED_POSTCODE.finditer(text))
    yield from _around_postcodes(text, outline)
    if "号" in text or "號" in text:
        yield from (Detail(*match.span(), "address") for match in _CHINESE.finditer(text))


def _around_postcodes(text: str, outline: bytes) -> Iterator[Detail]:
    """Find a postcode that is exact by itself, and a street or a named house before a town and a postcode."""
    searched = 0
    for postcode in _POSTCODE_CUE.finditer(outline):
        start, searched = max(searched, postcode.start() - 100), postcode.start()
        for lone in _LONE_POSTCODE.finditer(text, max(0, postcode.start() - 60), postcode.end() + 6):
            yield Detail(*lone.span(), "address")
        for street in _NUMBERLESS_STREET.finditer(text, start, postcode.start()):
            locality = locality_after(text, street.end())
            if locality.is_postal and locality.end > postcode.start():
                yield Detail(street.start(), locality.end, "address")
                break


def spelled_addresses(text: str, outline: bytes) -> Iterator[Detail]:
    """Find a home whose number is in words."""
    for cue in (b"ive at ", b"ives at ", b"ived at ", b"iving at ", b"ddress is "):
        position = -1
        while (position := outline.find(cue, position + 1)) >= 0:
            match = _SPELLED_ADDRESS.match(text, position + len(cue))
            if match and _follows(_HOME_CUE, text, match.start()):
                yield _whole_address(text, *match.span())


def _whole_address(text: str, start: int, end: int) -> Detail:
    start = _with_prefix(text, start)
    if crossing := _CROSS_STREET.search(text, max(0, start - 48), start):
        start = crossing.start(1)
    return Detail(start, locality_after(text, end).end, "address")


def _with_prefix(text: str, start: int) -> int:
    """Step back over a unit and a building's number."""
    prefix = _PREFIX.search(text, max(0, start - 36), start)
    return prefix.start() if prefix else start


def _follows(cue: re.Pattern[str], text: str, start: int) -> bool:
    start = _with_prefix(text, start)
    return cue.search(text, max(0, start - 32), start) is not None


def _marked_street(text: str, number: re.Match[str]) -> Span | None:
    """Find a street that has a word for "road" in it: "12 Mill Road", "Musterstraße 12", "Via Roma 3"."""
    start = number.start()
    if match := _NUMBER_FIRST.match(text, start):
        return match.span()
    if match := _NUMBER_FIRST_AFTER_A_CUE.match(text, start):
        cue = _PLACE_CUE if match["capitalised"] else _HOME_CUE
        if _follows(cue, text, start) or _follows(_DESTINATION_CUE, text, start):
            return match.span()
        if locality_after(text, match.end()).is_postal:
            return match.span()
    return None


def _unmarked_street(text: str, number: re.Match[str]) -> Span | None:
    """Find a street on either side of the number, by its name or by what surrounds it."""
    known, (start, end) = lexicon(), number.span()
    if _QUANTITY.match(text, end):
        return None
    if before := _name_before(text, start):
        first, names = before
        if _names_a_road(names, text[first]):
            return first, end
        is_rare = any(
            not known.is_word(name) and name not in known.proper_nouns and len(name) > 3 for name in names
        )
        has_building = _BUILDING.search(text, max(0, first - 8), first) is not None
        if is_rare and (
            locality_after(text, end).is_postal
            or has_building
            or (not _YEAR.match(text, start) and text[first].isupper() and _is_foreign(names))
            or (not _YEAR.match(text, start) and _is_given_as_a_place(text, first, end))
        ):
            return first, end
    flat = _AFTER_A_UNIT.search(text, max(0, start - 10), end + 80) if text[end : end + 1] != " " else None
    if flat and flat.start() < start and locality_after(text, flat.end()).is_postal:
        return flat.span()
    return _name_after(text, start, end)


def _name_after(text: str, start: int, end: int) -> Span | None:
    """Find a street with no word for "road" after its number: "lives at 19 Larkspur"."""
    known, last = lexicon(), end
    for _ in range(4):
        word = _NEXT_WORD.match(text, last)
        if (
            not word
            or not word[1][0].isupper()
            or len(word[1]) < 3
            or re.match(UNIT, text[word.start(1) :][:20])
        ):
            break
        last = word.end()
    if last == end:
        return None
    # "2018 Winter Games in South Korea" has a town and a country too.
    is_plain_english = all(map(known.is_word, text[end:last].split()))
    locality = locality_after(text, last)
    is_postal = locality.is_postal and not _YEAR.match(text, start) and text[last : last + 4] != " in "
    is_postal = is_postal and (not is_plain_english or any(map(str.isdigit, text[last : locality.end])))
    is_destination = not is_plain_english and (
        _follows(_DESTINATION_CUE, text, start) or _follows(_WHEREABOUTS_CUE, text, start)
    )
    is_address = is_destination or is_postal or _follows(_HOME_CUE, text, start)
    return (start, last) if is_address else None


def _is_foreign(names: list[str]) -> bool:
    """A number after an unknown word with accents or in another script is nearly always a house number."""
    known, name = lexicon(), names[-1]
    is_known = known.is_word(name) or name in known.given_names or name in known.proper_nouns
    return len(name) > 4 and not name.replace("é", "e").replace("’", "'").isascii() and not is_known


def _is_given_as_a_place(text: str, start: int, end: int) -> bool:
    """Tell "she lives at Lipowa 8" and "it is on Lipowa 8" from "he was playing Borderlands 2"."""
    if _follows(_HOME_CUE, text, start) or _follows(_DESTINATION_CUE, text, start):
        return True
    if _ROAD_WORD_AFTER.match(text, end):
        return True
    return not text[start].islower() and _follows(_WHEREABOUTS_CUE, text, start)


def _name_before(text: str, end: int) -> tuple[int, list[str]] | None:
    """Collect, in lower case, the words before a number that may be a street's name, and where they start."""
    known, start, position = lexicon(), end, end
    names: list[str] = []
    while len(names) < 6 and (word := _word_before(text, position)):
        name, is_road = word[1].lower(), word[1].lower() in _ROAD_WORDS | _ROADS_AFTER_A_NAME
        if word[2] and not is_road and not name.endswith("str") and len(name) > 2:
            break
        position = word.start()
        if is_road or not known.is_word(name) or (word[1][0].isupper() and len(name) > 2):
            start = position
            names.insert(0, name)
            if name in _ROAD_WORDS:
                break
        elif not names or name not in PARTICLES - {"on", "of", "the", "an", "am"}:
            break
    return (start, names) if names else None


def _word_before(text: str, end: int) -> re.Match[str] | None:
    if text[end - 1 : end] != " ":
        return None
    # Starting at the last space but one spares the pattern a try at every letter.
    reach = max(0, end - 48)
    return _WORD_BEFORE.search(text, max(reach, text.rfind(" ", reach, max(0, end - 6))), end)


def _names_a_road(names: list[str], initial: str) -> bool:
    if len(names) > 1 and names[0] in _ROAD_WORDS:
        return names[0] != "via" or initial == "V"
    last, known = names[-1], lexicon()
    if last in _ROADS_AFTER_A_NAME:
        return len(names) > 1 and not known.is_word(names[-2])
    is_other_name = last in known.given_names or last in known.proper_nouns
    return last.endswith(_ROAD_ENDINGS) and not known.is_word(last) and not is_other_name
