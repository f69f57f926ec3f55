"""Tell whether a post continues an earlier one that a reader would need."""

import re

_OPENING = 400
_SHORTEST_RETELLING = 300
_EARLIER = r"(?:original|previous|prior|last|first|earlier|old|og)"
_SEQUEL_TITLE = re.compile(
    r"^\W{0,3}(?:\w{1,12}\W{1,3})?(?:(?:tif)?updated?|follow[ -]?up\b(?! (?:app|call|email|visit)))\b"
    r"|[\[(]\W?(?:\w+ )?updated?\b|\bupdate(?: ?#?\d)?\W{0,4}$|\b(?:final|last) update\b|[.!?] update\b"
    r"|^(?:an?|another) (?:\w+ )?update (?:from|on|to|about)\b"
    r"|\b(?:part|pt\.?) ?(?:[2-9]|two|three|four|ii+)\b(?! of (?:the|my|his|her))",
    re.I,
)
_NOT_A_LABEL = re.compile(
    r"(?!^)\b(?:to|an?|the|my|his|her|their) update\b|\b(?:software|system|windows|app) update\b", re.I
)
_POINTS_BACK = re.compile(
    rf"\b(?:link to|here['’]?s|here is|see|read|since|after|from) (?:my|the) {_EARLIER} (?:post|thread)\b"
    rf"|(?:^|\n|\[)\W{{0,4}}(?:link to )?(?:my |the )?{_EARLIER} (?:post|story|thread|part)"
    rf"\W{{0,6}}(?:here\W{{1,4}})?https?:"
    r"|\bthis is (?:an update|a follow[ -]?up) (?:to|on|from)\b|\[part (?:1|one)\]\(",
    re.I,
)
# The first part, pasted in under a heading of its own.
_RETOLD = re.compile(
    rf"(?:^|\n)\W{{0,4}}original(?: post| story)?(?: from [\w ]{{1,24}})?[ *_]{{0,4}}[:\n][\s*_]*+"
    rf"(?![^\n]{{0,60}}http)[^\n]{{80}}[\s\S]{{{_SHORTEST_RETELLING}}}",
    re.I,
)
# Exports that mix comments with posts give them such a title.
_REPLY_TITLE = re.compile(r"(?:comment|reply)$|re:", re.I)
_SPEECH = re.compile(r'["“][^"“”]*["”]')
_SECOND_PERSON = re.compile(r"\b(?:you|your|youre|yourself)\b", re.I)
_FIRST_PERSON = re.compile(r"\b(?:i|my|me|im|we|our)\b", re.I)
_REPLY_SAMPLE, _FEWEST_ADDRESSES = 4000, 5


def needs_first_part(title: str, body: str | None) -> bool:
    """Tell whether the post is a reply, or calls itself a sequel and does not paste in its first part."""
    title, body = title[:_OPENING], body or ""
    if _REPLY_TITLE.match(title.strip()) or _addresses_another_poster(body):
        return True
    titled = _SEQUEL_TITLE.search(title) and not _NOT_A_LABEL.search(title)
    return bool(titled or _POINTS_BACK.search(body[:_OPENING])) and not _RETOLD.search(body)


def _addresses_another_poster(body: str) -> bool:
    """Advice speaks of "you" far more than of "I", outside quoted speech. A story does not."""
    told = _SPEECH.sub("", body[:_REPLY_SAMPLE])
    addresses = len(_SECOND_PERSON.findall(told))
    return addresses >= _FEWEST_ADDRESSES and addresses > 2.5 * len(_FIRST_PERSON.findall(told))
