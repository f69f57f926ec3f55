"""Parse HTML with parsel, within limits on depth and attributes, and convert it to plain text."""

import html
import re
from collections.abc import Mapping, Sequence

from lxml import etree
from parsel import Selector

from satirescout.core.files.limits import MAX_NESTING
from satirescout.core.json_values import as_string
from satirescout.sources.exchange import too_complex

# libxml2 takes quadratic time over one tag's attributes. Real tags have a few dozen.
MAX_ATTRIBUTES = 1000

# libxml2 drops what follows these, where a browser reads on.
_PAGE_END = re.compile(r"</(?:html|body)\b[^<>]*>", re.IGNORECASE)
_BLOCK = re.compile("p|div|section|blockquote|figure|pre|[uod]l|table|h[1-6r]")
_OPENERS = {"br": "\n", "li": "\n", "dt": "\n", "dd": "\n", "tr": "\n", "td": " ", "th": " "}
_REFERENCE = re.compile(r"&#(?:0*([0-9]{1,9})|[xX]0*([0-9A-Fa-f]{1,9}));")
_ENTITY = re.compile(r"&(?:[A-Za-z][A-Za-z0-9]{1,31}|#[0-9]{1,8}|#[xX][0-9A-Fa-f]{1,8});")
_INVISIBLE = re.compile("\x1b\\[[0-9;]{0,20}m|[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\ufeff\ufffe\uffff]")
_MOST_ESCAPINGS = 4
# Only real element names: "x <y and z> w" is text.
KNOWN_TAG = re.compile(
    r"</?(?:[abipsu]|abbr|aside|blockquote|br|cite|code|div|em|fig\w{3,7}|font|h[1-6r]|iframe|img|li|[ou]l"
    r"|script|small|span|strong|style|su[bp]|table|t[dhr])(?:\s[^<>=]{0,200}=[^<>]{0,2000}|\s{0,9}/?)>",
    re.IGNORECASE,
)


def parse_html(text: str) -> Selector:
    """Raise Refusal past a limit, where libxml2 would silently drop the rest of the text."""
    text = f"<!-- -->{_PAGE_END.sub('', as_string(text))}"
    etree.fromstring(text.encode(), etree.HTMLParser(encoding="utf-8", huge_tree=True, target=_Limits()))
    return Selector(text=text, type="html")


class _Limits:
    """A parser target that checks the limits and builds nothing."""

    depth = 0

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise too_complex(f"the HTML is nested too deeply (the limit is {MAX_NESTING} levels)")
        if len(attributes) > MAX_ATTRIBUTES:
            raise too_complex(f"the HTML has a tag with too many attributes (the limit is {MAX_ATTRIBUTES})")

    def end(self, tag: str) -> None:
        self.depth -= 1

    def close(self) -> None:
        pass


def unnested(rows: Sequence[Selector]) -> Sequence[Selector]:
    """Detach each row from any other that holds it, as after an unclosed tag, so that each is read once."""
    roots = {row.root for row in rows}
    for row in reversed(rows):
        if not roots.isdisjoint(row.root.iterancestors()):
            row.root.getparent().remove(row.root)
    return rows


def text_of(root: etree._Element, bullet: str = "") -> str | None:
    """Convert an element to paragraphs parted by blank lines. Only tags break lines, except in <pre>."""
    pieces, item, preformatted = [""], f"\n{bullet}", 0
    for event, element in etree.iterwalk(root, events=("start", "end", "comment", "pi")):
        tag = str(element.tag)
        if _BLOCK.fullmatch(tag) and not (bullet and pieces[-1] == item):
            pieces.append("\n\n")
        if tag == "pre":
            preformatted += 1 if event == "start" else -1
        if event == "start":
            if tag in _OPENERS:
                pieces.append(item if tag == "li" else _OPENERS[tag])
            text = None if tag in ("script", "style") else element.text
        else:
            text = None if element is root else element.tail
        if text and not (text.isspace() and pieces[-1] == item):
            pieces.append(text if preformatted else text.replace("\n", " "))
    lines = (" ".join(line.split()) for line in "".join(pieces).replace("\u200b", "").split("\n"))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip() or None


def plain_line(text: object) -> str:
    """Strip tags and entities, however often escaped, from one line. Anything but a string gives ""."""
    line = as_string(text)
    for _ in range(_MOST_ESCAPINGS):
        line = without_entities(line)
    line = KNOWN_TAG.sub(lambda tag: " " if tag[0][1:3].lower() in ("br", "/p") else "", line)
    return " ".join(repair_characters(line).split())


def without_entities(text: str) -> str:
    """Decode only whole references, since "&copy=1" in a link is none."""
    return _ENTITY.sub(lambda match: html.unescape(match[0]), repair_characters(text))


def repair_characters(text: str) -> str:
    """Join an emoji that is written as two surrogate references, and drop control characters."""
    return _INVISIBLE.sub("", as_string(_REFERENCE.sub(_character, text)))


def _character(reference: re.Match[str]) -> str:
    code = int(reference[1]) if reference[1] else int(reference[2], 16)
    is_raw = code < 0x20 or 0xD800 <= code <= 0xDFFF
    return chr(code) if is_raw else html.escape(html.unescape(f"&#{code};"))
