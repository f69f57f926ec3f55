"""Recognise the stock shapes of a satire headline, such as a mock study, or a result and its cause."""

import re
from typing import NamedTuple

_FIRST = r"(?P<first>\S+(?: \S+){2,}?),?"
_WORDS = r"\S+(?: \S+)+"
_LABELS = (
    "heartwarming|heartbreaking|inspiring|inspirational|beautiful|incredible|amazing|awesome|powerful|touching"
    r"|stunning|brave|adorable|so sweet|tragic|sad|outrageous|shameful|disgusting|embarrassing|uh[- ]oh"
    r"|wow|whoa|finally|yes|[\w ]{3,25} (?:ftw|win|fail)"
)
# Any few words are a label when a long report follows, which is not someone's speech.
_ANY_LABEL = (
    r"(?:(?:[^\s:]+ ){1,6}[^\s:]+|\w+(?=: this ))(?=: (?![‘'“\"]|(?:i|we|you|my|our)\b)(?:\S+ ){7}|: this )"
    r"(?=: (?:this|these) |: (?:\S+ ){1,5}(?:just|has|have|is|are|kept) )"
)
_RESEARCH = r"(?:study|report|poll|survey|research|researchers|scientists|experts)"
_SHAPES = {
    "speech": r"[‘'“\"](?P<first>.{8,}?),?[’'”\"],? (?:says?|whispers?|screams?|shouts?|yells?|thinks?|reports?"
    r"|declares?|asks?|cries|mutters?|announces?|insists?) (?P<second>\S+(?: \S+){2,})",
    "quote": r"[‘'“\"](?P<first>.{8,}?)(?:[’'”\"]:|,[’'”\"]) (?P<second>\S+(?: \S+){3,})",
    "remark": r"(?P<first>[^\s:]+(?: [^\s:]+){0,5}): (?:[‘'“\"](?=.*[’'”\"]$)|(?=(?:i|we|my)\b.*\w$))"
    r"(?P<second>[^‘“”\"]{12,}?)[’'”\"]?",
    "study": rf"(?:\[\w+\] )?(?:new )?{_RESEARCH}(?::| (?:finds?|shows?|confirms?|reveals?|suggests?)(?: that)?) "
    rf"(?P<first>{_WORDS})",
    "clickbait": rf"(?P<first>{_LABELS}|{_ANY_LABEL})[:!] (?P<second>{_WORDS})",
    "launch": r"(?P<first>[^\s:]+(?: [^\s:]+){0,3})(?<! to)(?<! will) "
    r"(?:unveils?|introduces?|debuts|(?:releases|launches)(?= new )) "
    rf"(?!(?:plans?|bill|legislation|law|measure|push|polic\w+|self|himself|herself)\b)(?P<second>{_WORDS})",
    "label": r"(?P<first>[^\s:]+(?: [^\s:]+){0,3}?(?:[?!](?<!yahoo!)(?<!jeopardy!)|(?=:))):? "
    r"(?P<second>[^\s:]+(?: [^\s:]+){3,})",
    "colon": r"(?P<first>[^\s:]+(?: [^\s:]+){4,}): (?P<second>[^:]+)",
    "contrast": rf"{_FIRST} (?P<second>(?:despite|even though) {_WORDS})",
    "cause": rf"{_FIRST} (?P<second>after (?!(?:all|hours|school|work|\w+ years?)\b)\S+ {_WORDS})",
    "reason": rf"{_FIRST} (?P<second>(?:just |only )?(?:because|in case|so that|in (?:order|effort|attempt) to) "
    rf"{_WORDS})",
    "method": rf"{_FIRST}(?<!ed) (?P<second>by (?!\w*thing\b)\w{{2,}}ing {_WORDS})",
    "comparison": rf"(?P<first>\S+(?: \S+)*? (?:more|less|better|worse)(?: \S+)+?) (?P<second>than (?!ever\b){_WORDS})",
    "turn": rf"{_FIRST} (?P<second>but (?!also\b){_WORDS})",
}
_PATTERNS = {name: re.compile(pattern, re.IGNORECASE) for name, pattern in _SHAPES.items()}
# After these, the joining word belongs to an idiom: "named after", "days after", "nothing but". Or to an inner clause.
_IDIOM = re.compile(
    r"(?i)\b(?:named?s?|look(?:s|ing)?|go(?:es|ing)?|com(?:es?|ing)|up|(?:second|minute|hour|day|week|month|year)s?"
    r"|ever|just|even|only|right|immediately|shortly|long|until|and|not|all|\w*thing|no one|\w+body|choice)$"
    r"|:$|\b(?:who|accuses)\b"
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
        is_idiom = _SHAPES[name].startswith(_FIRST) and _IDIOM.search(match["first"])
        if not is_idiom and all(map(is_balanced, match.groups())):
            return Shape(name, match.groupdict())
    return None
