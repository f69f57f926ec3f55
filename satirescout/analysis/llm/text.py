"""Text on its way to a model, and on its way back."""

import html
import re
import unicodedata
from collections.abc import Callable, Mapping

from satirescout.analysis.privacy import mask

LONGEST_SENT = 3000
# Masking reads this far past a cut, since half of a phone number is no longer known as one.
_MARGIN = 400
_MARKUP = re.compile(r"</?[A-Za-z!][^<>]{0,300}>|\*\*|`")
_LONG_REFERENCE = re.compile(r"&#[0-9]{10,};?")
_UNSEEN = frozenset({"Cc", "Cf", "Cs"})
# Deeper than any shape that is asked for.
_DEEPEST = 10


def outgoing(value: object) -> object:
    if isinstance(value, str):
        return _masked(value, LONGEST_SENT)
    if isinstance(value, Mapping):
        return {name: outgoing(each) for name, each in value.items()}
    return [outgoing(each) for each in value] if isinstance(value, list | tuple) else value


def incoming(text: str, longest: int) -> str:
    """One masked line, with no markup."""
    return _masked(plain_line(_without_markup(text[: longest * 10]), longest + _MARGIN), longest)


def without_keys(value: object, redact: Callable[[str], str], depth: int = _DEEPEST) -> object:
    """A JSON value with no key in it, not even one that tidying its text would put together."""
    if isinstance(value, str):
        written = redact(value)
        tidy = plain_line(_without_markup(written), len(written))
        return written if (redacted := redact(tidy)) == tidy else redacted
    if isinstance(value, dict) and depth:
        return {redact(name): without_keys(each, redact, depth - 1) for name, each in value.items()}
    if isinstance(value, list) and depth:
        return [without_keys(each, redact, depth - 1) for each in value]
    return None if isinstance(value, dict | list) else value


def plain_line(text: str, longest: int) -> str:
    seen = "".join(each for each in text if each.isspace() or unicodedata.category(each) not in _UNSEEN)
    return _cut(" ".join(seen.split()), longest)


def _without_markup(text: str) -> str:
    # Python refuses to read a number of thousands of digits.
    return _MARKUP.sub("", html.unescape(_LONG_REFERENCE.sub("", text)))


def _masked(text: str, longest: int) -> str:
    # Satire keeps its names, and a true story has lost its surnames before it gets here.
    return _cut(mask(text[: longest + _MARGIN], keep_names=True), longest)


def _cut(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1].rstrip() + "…"
