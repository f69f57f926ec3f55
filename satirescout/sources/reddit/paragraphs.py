"""Reddit's rendered Markdown as plain paragraphs."""

import re

from lxml import etree
from parsel import Selector

_BLOCKS = frozenset(
    ["p", "div", "blockquote", "pre", "ul", "ol", "table", "hr", "h1", "h2", "h3", "h4", "h5", "h6"]
)
_OPENERS = {"br": "\n", "li": "\n- ", "tr": "\n", "td": " ", "th": " "}
_SPACE = re.compile(r"\s+")
_BLANK_LINES = re.compile(r"\n{3,}")


def paragraphs(rendered: Selector) -> str | None:
    """Line breaks come from the tags alone, so a page's own indentation leaves no trace."""
    pieces: list[str] = []
    preformatted = 0
    for event, element in etree.iterwalk(rendered.root, events=("start", "end", "comment", "pi")):
        if element.tag in _BLOCKS and not (pieces and pieces[-1] == _OPENERS["li"]):
            pieces.append("\n\n")
        if element.tag == "pre":
            preformatted += 1 if event == "start" else -1
        if event == "start":
            if element.tag in _OPENERS:
                pieces.append(_OPENERS[element.tag])
            text = None if element.tag in ("script", "style") else element.text
        else:
            text = None if element is rendered.root else element.tail
        if text and not (text.isspace() and pieces and pieces[-1] == _OPENERS["li"]):
            pieces.append(text if preformatted else _SPACE.sub(" ", text))
    lines = (" ".join(line.split()) for line in "".join(pieces).replace("\u200b", "").split("\n"))
    return _BLANK_LINES.sub("\n\n", "\n".join(lines)).strip() or None
