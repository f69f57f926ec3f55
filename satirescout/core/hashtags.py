"""Find the hashtags in a title or caption, in any script."""

import re
import unicodedata
from itertools import takewhile

# A link's fragment and an HTML character reference hold a "#" that starts no tag.
_NOT_TAGS = re.compile(r"(?:https?://|\bwww\.)[!-~]+|&#x?[0-9a-f]{1,7};", re.IGNORECASE)
_HASH = re.compile("[#\uff03]")
_JOINERS = "\u200c\u200d"
_EMOJI_MARKS = "\ufe0e\ufe0f\u20e3"


def hashtags_in(text: str) -> list[str]:
    """List the hashtags in order, with "#", unique ignoring case and spelt as first seen. "#1" is no tag."""
    found: dict[str, str] = {}
    for after_hash in _HASH.split(_NOT_TAGS.sub(" ", text))[1:]:
        tag = "".join(takewhile(_is_tag_character, after_hash)).rstrip(_JOINERS)
        if any(character.isalpha() for character in tag):
            found.setdefault(tag.casefold(), f"#{tag}")
    return list(found.values())


def _is_tag_character(character: str) -> bool:
    # `\w` will not do: Hindi and Thai write vowels as combining marks, and Persian needs the joiners.
    if character.isalnum() or character == "_" or character in _JOINERS:
        return True
    return unicodedata.category(character).startswith("M") and character not in _EMOJI_MARKS
