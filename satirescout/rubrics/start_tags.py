"""The start tags of a page, for checks that need no tree and must not rest on the crawler's parser.

libxml2 drops what is nested deeply without a word, and takes quadratic time over stray end tags.
"""

import html
import re
from collections.abc import Iterator
from contextlib import suppress

_TAG = re.compile(r"""<!--|<([A-Za-z][^\s/<>]*+)((?:[^<>=]++|=\s*+(?:"[^"]*+"|'[^']*+')?)*+)""")
_ATTRIBUTE = re.compile(r"""([^\s/=]++)\s*+(?:=\s*+(?:"([^"]*+)"|'([^']*+)'|(\S*+)))?""")
# What is inside these is no markup. A comment has no name.
_OPAQUE_ENDS = {
    "": re.compile("-->"),
    **{name: re.compile(f"</{name}", re.IGNORECASE) for name in ("script", "style", "textarea")},
}


def start_tags(page: str, wanted: frozenset[str]) -> Iterator[tuple[str, dict[str, str]]]:
    """The name of each tag that has a wanted attribute, with those that it has. Names are in lower case."""
    position = 0
    while tag := _TAG.search(page, position):
        name, position = (tag[1] or "").lower(), tag.end()
        if attributes := _attributes(tag[2] or "", wanted):
            yield name, attributes
        if name in _OPAQUE_ENDS:
            end = _OPAQUE_ENDS[name].search(page, position)
            position = end.end() if end else len(page)


def _attributes(text: str, wanted: frozenset[str]) -> dict[str, str]:
    found: dict[str, str] = {}
    for attribute in _ATTRIBUTE.finditer(text):
        if (name := attribute[1].lower()) in wanted:
            value = attribute[2] or attribute[3] or attribute[4] or ""
            with suppress(ValueError):  # A character reference of thousands of digits.
                value = html.unescape(value)
            found.setdefault(name, value)
    return found
