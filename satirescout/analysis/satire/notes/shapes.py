"""Recognise the stock shapes of a satire headline, such as a mock study, or a result and its cause."""

import re
from typing import NamedTuple

_FIRST = r"(?P<first>\S+(?: \S+){2,}?),?"
_WORDS = r"\S+(?: \S+)+"
_LABELS = (
    "heartwarming|heartbreaking|inspiring|inspirational|beautiful|incredible|amazing|awesome|powerful|touching"
    r"|stunning|brave|adorable|so sweet|tragic|sad|outrageous|shameful|disgusting|embarrassing|uh[- ]oh"
    r"|too cute|harrowing|devastating|horrible|awful|terrifying|shocking|disappointing|brilliant|genius"
    r"|\w+(?:[ai]ble|ful|ous)|wow|whoa|finally|yes|[\w ]{3,25} (?:ftw|win|fail)"
)
# Any few words are a label when a long report follows, which is not someone's speech.
_ANY_LABEL = (
    r"(?!.*: (?:how|why|what) )(?:(?:[^\s:]+ ){1,7}[^\s:]+|\w+(?=: this ))(?=: (?![‘'“\"]|(?:i|we|you|my"
    r"|our)\b)(?:\S+ ){4}|: this )"
    r"(?=: (?:this|these) |: (?:\S+ ){1,5}(?:just|has|have|is|are|kept|was|will|when) )"
    r"|(?!.*: (?:how|why|what) )(?:[^\s:]+ ){1,7}[^\s:]+(?=: (?![‘'“\"]|(?:i|we|you|my"
    r"|our)\b)(?:\S+ ){3,}(?:an?|the) (?:\S+ )+)"
)
_RESEARCH = r"(?:study|report|poll|survey|research|researchers|scientists|experts)"
_SOURCES = rf"(?:{_RESEARCH}|reports|sources|officials|doctors|scholars?|\w+(?:ists|ians))"
# A shape stays only if it cuts at least 19 in 20 headlines rightly.
_SHAPES = {
    "speech": r"[‘'“\"](?P<first>.{8,}?),?[’'”\"],? (?:says?|whispers?|screams?|shouts?|yells?|thinks?|reports?"
    r"|declares?|asks?|cries|mutters?|announces?|insists?) (?P<second>\S+(?: \S+){2,})",
    "quote": r"[‘'“\"](?P<first>.{8,}?),[’'”\"] (?P<second>\S+(?: \S+){3,})",
    "remark": r"(?P<first>[^\s:]+(?: [^\s:]+){0,5}): (?:[‘'“\"](?=.*[’'”\"]$)|(?=(?:i|we|my)\b.*\w$))"
    r"(?P<second>[^‘“”\"]{12,}?)[’'”\"]?",
    # The source is never the payoff.
    "sourced": rf"(?P<first>[^:‘“]{{12,}}), (?:(?:[\w.-]+ ){{0,2}}{_SOURCES} (?:now )?\w+"
    rf"|(?:according to|says?) (?:new )?{_SOURCES})",
    "report": rf"(?:\[\w+\] )?(?:report|sources|breaking|update|confirmed): (?P<first>{_WORDS})",
    "study": rf"(?:\[\w+\] )?(?:new )?{_RESEARCH}(?::| (?:finds?|shows?|confirms?|reveals?|suggests?|says?"
    rf"|warns?|predicts?)(?: that)?) "
    rf"(?P<first>{_WORDS})",
    "clickbait": rf"(?P<first>{_LABELS}|[\w ]{{3,30}}(?=! (?:\S+ ){{0,8}}(?:watch|this|just|has|have|is) )"
    rf"|{_ANY_LABEL})[:!] (?P<second>{_WORDS})(?<!\?)",
    "launch": r"(?P<first>[^\s:]+(?: [^\s:]+){0,3})(?<! to)(?<! will) "
    r"(?:unveils?|introduces?|debuts|(?:releases|launches)(?= new )) "
    rf"(?!(?:plans?|bill|legislation|law|measure|push|polic\w+|self|himself|herself)\b)(?P<second>{_WORDS})",
    "contrast": rf"{_FIRST} (?P<second>(?:despite|even though) {_WORDS})",
    "cause": rf"{_FIRST} (?P<second>after (?!(?:all|hours|school|work|\w+ years?)\b)\S+ {_WORDS})",
    "reason": rf"{_FIRST} (?P<second>(?:just |only )?(?:because|in case|so that|in (?:order|effort|attempt) to) "
    rf"{_WORDS})",
    "method": rf"{_FIRST}(?<!ed) (?P<second>by (?!\w*thing\b)\w{{2,}}ing {_WORDS})",
    "product": r"(?P<first>new (?:[\w’'-]+ ){0,4}(?:app|(?<!to )(?<!will )(?<!s )feature|device|bible"
    r"|translation|(?<!of )service|product|software"
    r"|thermostat|toy|alarm|tool|filter|model) (?!\w+(?:ed|ing)\b|still\b).+)",
}
_PATTERNS = {name: re.compile(pattern, re.IGNORECASE) for name, pattern in _SHAPES.items()}
# After these, the joining word belongs to an idiom: "named after", "days after". Or to an inner clause.
_IDIOM = re.compile(
    r"(?i)\b(?:named?s?|look(?:s|ing)?|go(?:es|ing)?|com(?:es?|ing)|up|(?:morning|night|second|minute|hour"
    r"|day|week|month|year)s?"
    r"|ever|just|even|only|right|immediately|shortly|long|until|and|not|all)$"
    r"|\b(?:who|accuses)\b"
)
_QUOTE_MARK = re.compile(r"[“”\"()‘]|(?<!\w)['’]|(?<!s)['’](?!\w)")
_QUOTED = re.compile(r"(?<!\w)[‘'](?=\w).*?[’'](?!\w)")
_LONGEST = 260


class Shape(NamedTuple):
    name: str
    parts: dict[str, str]
    """Its `first` part, and for most a `second`, in the headline's own words."""


def is_balanced(part: str) -> bool:
    """A cut inside a quotation or a bracket would leave both parts broken."""
    return len(_QUOTE_MARK.findall(_QUOTED.sub("", part))) % 2 == 0


def recognise_shape(headline: str) -> Shape | None:
    if len(headline) > _LONGEST:
        return None
    for name, pattern in _PATTERNS.items():
        if not (match := pattern.fullmatch(headline)):
            continue
        is_idiom = _SHAPES[name].startswith(_FIRST) and (":" in headline or _IDIOM.search(match["first"]))
        if not is_idiom and all(map(is_balanced, match.groups())):
            return Shape(name, match.groupdict())
    return None
