"""Find dates of birth. A birthday with no year, a year alone and an age all stay."""

import re
from collections.abc import Iterator

from satirescout.analysis.privacy.detail import Detail

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_DAY = r"[0-3]?[0-9](?:st|nd|rd|th)?"
_YEAR = r"(?:(?:19|20)[0-9]{2}|['’][0-9]{2})"
_DATE = (
    rf"(?:(?:{_MONTH} (?:the )?{_DAY}|{_DAY}[ -](?:of )?{_MONTH})(?:,? |-| of | in ){_YEAR}"
    rf"|{_YEAR} ?[./年-] ?[01]?[0-9] ?[./月-] ?{_DAY}日?|{_DAY}[./ -]{_DAY}[./ -](?:{_YEAR}|[0-9]{{2}}))(?![0-9])"
)
_LABEL = r"(?:\b(?:born|(?<=[(, ])b\.|dob|d\.o\.b\.?|date of birth|birth ?date|birthday|b-?day)|生于|生日|出生日期)"
_BIRTH_DATE = re.compile(
    rf"{_LABEL}(?: (?:in|at) [\w .,'-]{{2,30}}? on)?(?:[ :,(是-]|\b(?:is|was|on|the|[a-z]{{3,6}}day)\b){{0,8}}"
    rf"(?P<after>{_DATE})|(?<![\w./-])(?P<before>{_DATE})(?:,| is| was)? \(?(?:my|his|her|their) {_LABEL}",
    re.IGNORECASE,
)
_CUES = frozenset([b"born", b"dob", b"b", b"birth", b"birthdate", b"birthday", b"bday"])
_REACH = 160
_HAS_A_YEAR = re.compile(rb"0(?:000|[./ -]0{1,2}[./ -]00|(?<=['?]0)0)")


def birth_dates_in(text: str, outline: bytes, words: frozenset[bytes]) -> Iterator[Detail]:
    if ("生" in text or not _CUES.isdisjoint(words)) and (year := _HAS_A_YEAR.search(outline)):
        # No date of birth starts long before the first year.
        for match in _BIRTH_DATE.finditer(text, max(0, year.start() - _REACH)):
            yield Detail(*match.span("after" if match["after"] else "before"), "birthdate")
