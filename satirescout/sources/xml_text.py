"""A feed's text as XML that defines no entity, and in which one broken entry costs no other."""

import html
import re
from collections.abc import Iterator

from lxml import etree

_NAME = r"[A-Za-z_][\w:.-]{0,79}+"
_ATTRIBUTE = rf"""\s++{_NAME}\s*+=\s*+(?:"[^<"]*+"|'[^<']*+'|[^\s<>"']++)"""
# A tag with more attributes is taken for text: the parsers are slow over thousands.
_TOKEN = re.compile(
    rf"<!\[CDATA\[|<!--|<(/?)({_NAME})(?:(?:{_ATTRIBUTE}){{0,200}}+\s*+/?|\s[^<>]{{0,400}}+)>"
)
_OPAQUE_ENDS = {"<![CDATA[": "]]>", "<!--": "-->"}
_BARE_AMPERSAND = re.compile(r"&(?!(?:amp|lt|gt|quot|apos|#\d+);)")
_NUMBERED = re.compile(r"&#(?:([0-9]+)|[xX]([0-9A-Fa-f]+));")
_SURROGATE = re.compile("[\ud800-\udfff]")
_INVISIBLE = re.compile("\x1b\\[[0-9;]{0,20}m|[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\ufeff\ufffe\uffff]")
# What RSS, Atom and RDF allow to hold other elements, outside an entry.
_CONTAINERS = frozenset(
    {"rss", "feed", "channel", "image", "textinput", "skiphours", "skipdays", "items", "author"}
    | {"contributor", "title", "subtitle", "description", "rights", "div", "p"}
)


def repair_characters(text: str) -> str:
    """Join the halves of an emoji that is written as two references, and drop what no parser accepts."""
    text = _NUMBERED.sub(_mend_reference, text)
    if _SURROGATE.search(text):
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return _INVISIBLE.sub("", text)


def _mend_reference(match: re.Match[str]) -> str:
    digits = (match[1] or match[2]).lstrip("0") or "0"
    code = int(digits[:9], 10 if match[1] else 16)
    if code > 0x10FFFF:
        return "\ufffd"
    if 0x80 <= code <= 0x9F:
        return html.unescape(f"&#{code};")
    if 0xD800 <= code <= 0xDFFF or code < 0x20 or code in (0xFFFE, 0xFFFF):
        return chr(code)
    return f"&#{code};"


def tokens(text: str) -> Iterator[tuple[re.Match[str], int]]:
    """Each tag, comment and CDATA section, and where it ends. A tag's groups are its slash and its name."""
    position, never_closed = 0, set()
    while token := _TOKEN.search(text, position):
        position = token.end()
        if end := _OPAQUE_ENDS.get(token[0]):
            if end in never_closed or (found := text.find(end, position)) < 0:
                never_closed.add(end)
                continue
            position = found + len(end)
        yield token, position


def well_escaped(text: str) -> str:
    """All that is no tag or CDATA goes through as text: a declaration, a stray "<", an entity that XML lacks."""
    parts, position = [], 0
    for token, end in tokens(text):
        parts.append(_as_text(text[position : token.start()]))
        if token[2]:
            parts.append(_BARE_AMPERSAND.sub("&amp;", token[0]))
        elif token[0] != "<!--":
            parts.append(text[token.start() : end])
        position = end
    return "".join([*parts, _as_text(text[position:])]).replace("\x0b", " ").replace("\x0c", " ")


def _as_text(text: str) -> str:
    return _BARE_AMPERSAND.sub("&amp;", text).replace("<", "&lt;").replace("]]>", "]]&gt;")


def split_entries(text: str, *names: str) -> tuple[list[str], str]:
    """The elements with one of these names, and the rest of the text. One that lacks its end stops at the next."""
    entries: list[str] = []
    rest: list[str] = []
    position, inside = 0, False
    for token, end in tokens(text):
        if token[2] in names and (inside or not token[1]):
            cut = end if token[1] else token.start()
            (entries if inside else rest).append(text[position:cut])
            position, inside = cut, not token[1]
    (entries if inside else rest).append(text[position:])
    return entries, "".join(rest)


def has_unknown_rows(text: str) -> bool:
    """Whether a feed with no entries holds something like them, under another name."""
    parent = None
    for token, _ in tokens(text):
        if not token[2]:
            continue
        if not token[1] and parent and ":" not in parent and parent.lower() not in _CONTAINERS:
            return True
        parent = None if token[1] or token[0].endswith("/>") else token[2]
    return False


def parse_entries(text: str, name: str) -> list[etree._Element | None]:
    """For a feed that a program writes. A malformed entry is None. Prefixes stay in tags, as in `ht:picture`."""
    parser = etree.XMLParser(resolve_entities=False, no_network=True, recover=True, huge_tree=True)
    found = []
    for entry in split_entries(repair_characters(text), name)[0]:
        try:
            element = etree.fromstring(well_escaped(entry).encode(), parser)
        except etree.XMLSyntaxError:
            element = None
        found.append(None if parser.error_log.filter_from_fatals() else element)
    return found
