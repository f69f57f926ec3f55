"""Mask the text that goes to a language model, and strip markup, keys and personal details from its answers."""

import html
import re
import unicodedata
from collections.abc import Callable, Mapping

from satirescout.analysis.privacy import mask

# Masking reads this far past a cut, since half of a phone number is no longer known as one.
_MARGIN = 400
_MARKUP = re.compile(r"</?[A-Za-z!][^<>]{0,300}>|\*\*|`")
_LONG_REFERENCE = re.compile(r"&#[0-9]{10,};?")
_UNSEEN = frozenset({"Cc", "Cf", "Cs"})
# Deeper than any answer schema.
_DEEPEST = 10


def masked_payload(value: object) -> object:
    """Mask every string of a JSON value. Satire keeps its names, and a stored true story has no surnames."""
    if isinstance(value, str):
        return mask(value, keep_names=True)
    if isinstance(value, Mapping):
        return {name: masked_payload(each) for name, each in value.items()}
    return [masked_payload(each) for each in value] if isinstance(value, list | tuple) else value


def masked_excerpt(text: str, longest: int) -> str:
    return _cut(mask(text[: longest + _MARGIN], keep_names=True), longest)


def clean_answer(text: str, longest: int) -> str:
    """Reduce a model's text to one masked line with no markup."""
    return masked_excerpt(plain_line(_without_markup(text[: longest * 10]), longest + _MARGIN), longest)


def without_keys(value: object, redact: Callable[[str], str], depth: int = _DEEPEST) -> object:
    """Redact API keys in a JSON value, even one that stripping markup would put together."""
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


def _cut(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1].rstrip() + "…"
