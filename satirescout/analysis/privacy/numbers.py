"""Tell phone, card, account and IP numbers from the sums, dates and ranges that a story needs."""

import re
from collections.abc import Iterator
from itertools import pairwise

from satirescout.analysis.privacy.detail import Detail, Kind

_FEWEST_DIGITS = 7
_GROUP = re.compile(r"[0-9]+")
_IBAN = re.compile(r"\b[a-z]{2}[0-9]{2}(?:[a-z0-9]{11,30}|(?: [a-z0-9]{4}){2,7}(?: [0-9]{1,3})?)\b", re.I)
_OCTET = r"(?:25[0-5]|2[0-4][0-9]|1[0-9]{2}|[1-9]?[0-9])"
_IPV4 = re.compile(rf"(?:{_OCTET}\.){{3}}{_OCTET}(?:/[0-9]{{1,2}})?")
_SSN = re.compile(r"[0-9]{3}([ -])[0-9]{2}\1[0-9]{4}")
_YEAR = r"(?:19|20)[0-9]{2}"
_DAY = r"(?:[0-2]?[0-9]|3[01])"
_DATE_OR_TIME = re.compile(
    rf"(?<![0-9./])(?:{_YEAR}([./-]){_DAY}\1{_DAY}|{_DAY}([./-]){_DAY}\2(?:{_YEAR}|[0-9]{{2}})"
    rf"|{_DAY}/(?:{_YEAR}|{_DAY})|{_DAY}\.[0-5][05])(?![0-9./]|-[0-9]{{2}}(?![0-9./-]))"
)
_CURRENCY_BEFORE = re.compile(r"(?:[$€£¥₹]|\b(?:usd|eur|gbp|aud|cad|rs|kr)\.?) ?\Z", re.I)
_UNIT_AFTER = re.compile(
    r" ?(?:[$€£¥₹%]|(?:k|usd|eur|gbp|aud|cad|sek|nok|dkk|kr|km|[ap]m|lbs?|kg|yen|won|bucks|quid|people|times"
    r"|(?:dollar|euro|pound|rupee|peso|franc|mile|point|view|follower|year|calorie|step|word)s?)\b)",
    re.I,
)
_PHONE_CUE = re.compile(r"\b(?:call|text|phone|tel|cell|mobile|number|fax|whatsapp|dial)", re.I)
_EXTENSION = re.compile(r" ?(?:x|ext\.? ?)[0-9]{1,6}\b", re.I)
_IN_LINK = re.compile(r"(?:https?://|www\.)\S*\Z")
_LABEL = re.compile(r"(?<![a-z])(?:tel|ph|phone|fax|cell|ssn|cc|card|no|ip)\Z", re.I)
_DIGIT_NAMES = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
_SPOKEN_DIGITS = {name: str(digit) for digit, name in enumerate(_DIGIT_NAMES)} | {"oh": "0", "o": "0"}
_SPOKEN = rf"(?:(?:double|triple) )?(?:{'|'.join(_SPOKEN_DIGITS)}|[0-9]{{1,4}})\b"
_SPOKEN_RUN = re.compile(rf"\b{_SPOKEN}(?:(?:[ ,.()-]{{1,3}}| dash ){_SPOKEN}){{2,}}+", re.I)
_SPOKEN_PART = re.compile(r"(?:(double|triple) )?(\w+)")
# "One", "two" and "oh" are in most stories, and hardly any number is made of them alone.
_SPOKEN_CUES = frozenset(name.encode() for name in _DIGIT_NAMES) - {b"one", b"two"}


def spoken_numbers(text: str, outline: bytes, words: frozenset[bytes]) -> Iterator[Detail]:
    """Find phone numbers with digits in words: "five five five, oh one 34"."""
    if not any(_is_in_a_run(text, outline, cue) for cue in _SPOKEN_CUES & words):
        return
    for match in _SPOKEN_RUN.finditer(text):
        parts = _SPOKEN_PART.findall(match[0].lower().replace(" dash ", " "))
        digits = "".join(
            _SPOKEN_DIGITS.get(part, part) * {"double": 2, "triple": 3}.get(times, 1) for times, part in parts
        )
        is_counting = digits[:5] in "0123456789" or digits[:5] in "9876543210"
        in_words = sum(part in _SPOKEN_DIGITS for _, part in parts)
        if len(digits) >= (_FEWEST_DIGITS if in_words > 2 else 10) and in_words and not is_counting:
            yield Detail(*match.span(), "phone")


def _is_in_a_run(text: str, outline: bytes, digit: bytes) -> bool:
    position = -1
    while (position := outline.find(digit, position + 1)) >= 0:
        if _SPOKEN_RUN.search(text, max(0, position - 20), position + 25):
            return True
    return False


def numbers_in(text: str, start: int, end: int) -> list[Detail]:
    """Find the details that begin at, or lie within, one run of digits and separators."""
    if start >= 2 and text[start - 1].isalpha() and (iban := _iban_at(text, start - 2)):
        return [] if _IN_LINK.search(text, max(0, start - 200), start) else [iban]
    if end - start < _FEWEST_DIGITS:
        return []
    run = text[start:end]
    before = text[max(0, start - 200) : start]
    if _IPV4.fullmatch(run) and not before.lower().endswith(("v", "version ")):
        return [Detail(start, end, "ip")]
    in_word = before[-1:].isalpha() and not _LABEL.search(before[-6:])
    if in_word or _IN_LINK.search(before) or _CURRENCY_BEFORE.search(before[-6:]):
        return []
    kind = _kind_of(run, before, has_unit=_UNIT_AFTER.match(text, end) is not None)
    if kind is None:
        return []
    if before.endswith("(") and ")" in run.partition("(")[0]:
        start -= 1
    if text[start - 1 : start] == "+":
        start -= 1
    extension = _EXTENSION.match(text, end)
    return [Detail(start, extension.end() if extension else end, kind)]


def _iban_at(text: str, start: int) -> Detail | None:
    match = _IBAN.match(text, start)
    if match is None or sum(map(str.isdigit, match[0])) < 10:
        return None
    # A four-letter word that follows a spaced number is not its last group.
    return Detail(start, start + len(re.sub(r"(?: [A-Za-z]{4})+\Z", "", match[0])), "iban")


def _kind_of(run: str, before: str, *, has_unit: bool) -> Kind | None:
    if _SSN.fullmatch(run):
        return "ssn"
    if before.endswith("+") and _can_be_dialled(f"+{run}"):
        return "phone"
    groups = _GROUP.findall(_DATE_OR_TIME.sub("", run))
    digits = "".join(groups)
    if len(digits) < _FEWEST_DIGITS or len(set(digits)) == 1:
        return None
    # "555-867-5309 times out" is a phone number whatever follows it.
    if [len(group) for group in groups[-3:]] == [3, 3, 4]:
        return "phone"
    if has_unit or _is_series(groups) or re.fullmatch(r"[0-9]{1,3}\.[0-9]+", run):
        return None
    if 12 <= len(digits) <= 19 and len(groups[0]) >= 4 and digits[0] != "0" and not digits.endswith("0" * 8):
        return "card"
    if _PHONE_CUE.search(before[-30:]) and not digits.endswith("00000"):
        return "phone"
    if _is_quantity(run, groups):
        return None
    return "ssn" if re.search(r"\b(?:ssn|social security)", before[-30:], re.I) else "phone"


def _is_series(groups: list[str]) -> bool:
    """Years, counting, scores and lists of round figures."""
    if len(groups) < 2 or any(len(group) > 6 for group in groups):
        return False
    values = [int(group) for group in groups]
    return (
        all(1900 <= value <= 2099 for value in values)
        or sum(len(group) == 1 for group in groups) * 2 > len(groups)
        or all(value % 5 == 0 and group[0] != "0" for value, group in zip(values, groups, strict=True))
        or (len(values) > 2 and len({second - first for first, second in pairwise(values)}) == 1)
    )


def _is_quantity(run: str, groups: list[str]) -> bool:
    if run[0] == "0":
        return False
    if len(groups) == 1:
        return len(groups[0]) < 9 or run.endswith("0000")
    has_year = len(groups) == 2 and any(re.fullmatch(_YEAR, group) for group in groups) and "-" not in run
    is_short = sum(map(len, groups)) < 9
    in_thousands = re.fullmatch(r"[0-9]{1,3}(?:\.[0-9]{3})+|[0-9](?:\s[0-9]{3}){2}", run) is not None
    return "000" in groups or in_thousands or (is_short and (has_year or "/" in run or "(" in run))


def _can_be_dialled(number: str) -> bool:
    import phonenumbers  # Slow to load, and few stories hold an international number.

    try:
        return phonenumbers.is_possible_number(phonenumbers.parse(number))
    except phonenumbers.NumberParseException:
        return False
