"""Text on its way to a model, and on its way back."""

import html
import re
import unicodedata
from collections.abc import Mapping

from satirescout.analysis.privacy import mask

LONGEST_SENT = 3000
# Masking reads this far past a cut, since half of a phone number is no longer known as one.
_MARGIN = 400
_MARKUP = re.compile(r"</?[A-Za-z!][^<>]{0,300}>|\*\*|`")
_UNSEEN = frozenset({"Cc", "Cf", "Cs"})


def outgoing(value: object) -> object:
    if isinstance(value, str):
        return _masked(value, LONGEST_SENT)
    if isinstance(value, Mapping):
        return {name: outgoing(each) for name, each in value.items()}
    return [outgoing(each) for each in value] if isinstance(value, list | tuple) else value


def incoming(text: str, longest: int) -> str:
    """One masked line, with no markup."""
    bare = _MARKUP.sub("", html.unescape(text[: longest * 10]))
    return _masked(plain_line(bare, longest + _MARGIN), longest)


def plain_line(text: str, longest: int) -> str:
    seen = "".join(each for each in text if each.isspace() or unicodedata.category(each) not in _UNSEEN)
    return _cut(" ".join(seen.split()), longest)


def _masked(text: str, longest: int) -> str:
    return _cut(mask(text[: longest + _MARGIN]), longest)


def _cut(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1].rstrip() + "…"
