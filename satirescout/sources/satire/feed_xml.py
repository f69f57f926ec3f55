"""A feed's bytes as XML that is safe to parse: decoded, with no document type, and closed if it broke off."""

import codecs
import re
from dataclasses import dataclass

from satirescout.core.files import decode_text
from satirescout.sources.exchange import SourceResponse
from satirescout.sources.xml_text import repair_characters, tokens, well_escaped

_ROOT = re.compile(r"<(rss|feed|(?:\w{1,9}:)?RDF|atom:feed|html|body|!doctype html)[\s>]", re.IGNORECASE)
_DECLARED = re.compile(rb"<\?xml[^>]{0,99}encoding=[\"']([\w-]{1,30})")
_CHARSET = re.compile(r"charset=[\"']?([\w-]{1,30})", re.IGNORECASE)
_META_CHARSET = re.compile(rb"<meta[^>]{0,99}charset=[\"']?([\w-]{1,30})", re.IGNORECASE)
# Every byte is valid in these, so declaring one proves nothing.
_WESTERN = re.compile(r"utf|iso-?8859-1$|latin|(?:us-)?ascii|(?:windows-|cp)1252", re.IGNORECASE)
# Sites declare the standard and send its wider form, which is how browsers read it.
_SUPERSETS = {"gb2312": "gb18030", "gbk": "gb18030", "shift_jis": "cp932", "euc_kr": "cp949", "big5": "cp950"}
ENTRY_TAGS = ("item", "entry", "atom:entry")


@dataclass(frozen=True, slots=True)
class FeedXml:
    """`torn_entry`: the last entry has lost its end, and holds only the elements that were whole."""

    xml: str
    truncated: bool = False
    torn_entry: bool = False


def decode(answer: SourceResponse) -> str:
    """Valid UTF-8 is believed over any declaration, and a declaration over a guess."""
    body = answer.body
    text = decode_text(body)
    if 0 in body[:8] or _is_utf8(body):
        return text
    in_body = _DECLARED.search(body, 0, 1024) or _META_CHARSET.search(body, 0, 4096)
    in_header = _CHARSET.search(answer.headers.get("content-type", ""))
    for name in (in_body and in_body[1].decode(), in_header and in_header[1]):
        if name and not _WESTERN.match(name):
            try:
                return body.decode(_SUPERSETS.get(codecs.lookup(name).name, name), "replace")
            except (LookupError, ValueError):
                continue
    return text


def _is_utf8(body: bytes) -> bool:
    """A cut in the middle of the last character does not count against it."""
    try:
        codecs.getincrementaldecoder("utf-8")().decode(body)
    except UnicodeDecodeError:
        return False
    return True


def feed_start(text: str) -> re.Match[str] | None:
    root = _ROOT.search(text)
    if not root or root[1].lower() in ("html", "body", "!doctype html") or text.lstrip()[:1] in "[{":
        return None
    return root


def feed_xml(answer: SourceResponse) -> FeedXml | None:
    """None when it is not a feed. All before the root is left out, so no entity is ever defined."""
    text = decode(answer)
    if not (root := feed_start(text)):
        return None
    text = repair_characters(text[root.start() :])
    body, end, after = text.rpartition(f"</{root[1]}")
    if end and "]]>" not in after:
        return FeedXml(well_escaped(f"{body}{end}>"))
    # What follows the start of a CDATA section that has no end is torn text, even where it looks like tags.
    torn = text.find("<![CDATA[", max(text.rfind("]]>"), 0))
    closed, torn_entry = _close(text if torn < 0 else text[:torn])
    return FeedXml(well_escaped(closed), truncated=True, torn_entry=torn_entry)


def _close(text: str) -> tuple[str, bool]:
    """Cut back to the last whole child of the root, channel or entry, and close what is open there."""
    open_tags: list[str] = []
    kept, still_open = 0, []
    for token, position in tokens(text):
        if not token[2]:
            continue
        if not token[1]:
            open_tags += [] if token[0].endswith("/>") else [token[2]]
        elif token[2] in open_tags[-8:]:
            while open_tags.pop() != token[2]:
                pass
        if len(open_tags) == 1 or (0 < len(open_tags) < 4 and open_tags[-1] in ("channel", *ENTRY_TAGS)):
            kept, still_open = position, open_tags.copy()
    closing = "".join(f"</{name}>" for name in reversed(still_open))
    return text[:kept] + closing, any(name in ENTRY_TAGS for name in still_open)
