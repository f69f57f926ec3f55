"""Split a post's HTML into paragraphs, and note which are headings and which are set apart as quotations."""

import re
from typing import NamedTuple

from lxml.html import HtmlElement

from satirescout.sources.boilerplate import body_of, paragraphs, paragraphs_in
from satirescout.sources.html import KNOWN_TAG, parse_html, repair_characters

# Private-use characters carry a paragraph's style through the boilerplate stripper.
_QUOTED, _HEADING = "\ue000", "\ue001"
_MARKS = dict.fromkeys(map(ord, _QUOTED + _HEADING))
_INDENTED = re.compile(r"(?:padding|margin)-left:\s*[1-9]")
_LONGEST_HEADING = 250
# A heading that only a line break parts from its letter.
_BOLD_FIRST_LINE = (
    "//p/node()[normalize-space()][1][self::strong or self::b]"
    "[following-sibling::node()[self::* or normalize-space()][1][self::br]]"
)


class Block(NamedTuple):
    text: str
    quoted: bool = False
    """It is in a blockquote, indented, or wholly in italics."""
    heading: bool = False


class Blocks(NamedTuple):
    blocks: list[Block]
    cut: bool
    """The text ends in a mark such as "[…]"."""


def blocks_of(markup: str, headline: str, *, summary: bool = False) -> Blocks:
    """Raise Refusal for HTML past the parser's limits."""
    markup = repair_characters(markup).translate(_MARKS)
    styled = _styled_lines(markup) if KNOWN_TAG.search(markup) else list(map(Block, paragraphs(markup)))
    body = body_of([block.text for block in styled], headline, summary=summary)
    styles = {block.text: block for block in styled}
    # Stripping a footer changes the last paragraph, which then keeps the style of its start.
    blocks = [
        (styles.get(text) or next((b for b in styled[-3:] if b.text.startswith(text)), Block(text)))._replace(
            text=text
        )
        for text in (body.text or "").split("\n\n")
        if text
    ]
    return Blocks(blocks, body.cut)


def _styled_lines(markup: str) -> list[Block]:
    root = parse_html(f"<html><body>{markup}").root
    for bold in root.xpath(_BOLD_FIRST_LINE):
        paragraph, heading = bold.getparent(), root.makeelement("p")
        paragraph.addprevious(heading)
        heading.append(bold)
    for element in _outermost(root, "blockquote"):
        _mark(element, _QUOTED)
    for element in _outermost(root, "p", "li", "h1", "h2", "h3", "h4", "h5"):
        if _INDENTED.search(element.get("style", "")) or _is_wholly_in(element, "em", "i"):
            _mark(element, _QUOTED)
        if element.tag[0] == "h" or (element.tag == "p" and _is_wholly_in(element, "strong", "b")):
            _mark(element, _HEADING)
    blocks = (
        Block(" ".join(line.translate(_MARKS).split()), _QUOTED in line, _HEADING in line)
        for line in paragraphs_in(root)
    )
    return [b._replace(heading=b.heading and len(b.text) < _LONGEST_HEADING) for b in blocks if b.text]


def _outermost(root: HtmlElement, *tags: str) -> list[HtmlElement]:
    return [each for each in root.iter(*tags) if next(each.iterancestors(*tags), None) is None]


def _is_wholly_in(element: HtmlElement, *tags: str) -> bool:
    """Tell whether all but a word or two is inside these tags, since a title within italics is set upright."""
    inside = " or ".join(f"ancestor::{tag}" for tag in tags)
    styled, plain = (
        sum(len(text.strip(f" \n\xa0{_QUOTED}{_HEADING}")) for text in element.xpath(f".//text()[{test}]"))
        for test in (inside, f"not({inside})")
    )
    return styled > 6 * plain


def _mark(element: HtmlElement, mark: str) -> None:
    """Mark each run of text, so that every line of the element shows its style."""
    for each in element.iter("*"):
        if each.text and each.text.strip() and mark not in each.text[:2]:
            each.text = mark + each.text
        if each is not element and each.tail and each.tail.strip() and mark not in each.tail[:2]:
            each.tail = mark + each.tail
