"""HTML, and text that was escaped once too often, as plain text."""

import html
import re

from lxml import etree
from parsel import Selector

from satirescout.sources.html_tree import html_tree
from satirescout.sources.xml_text import repair_characters

_BLOCKS = frozenset(
    ["p", "div", "section", "blockquote", "pre", "ul", "ol", "li", "dt", "dd", "table", "tr", "hr", "br"]
    + [f"h{level}" for level in range(1, 7)]
)
_BOILERPLATE_TAGS = frozenset(
    [
        "script",
        "style",
        "noscript",
        "template",
        "iframe",
        "svg",
        "video",
        "audio",
        "object",
        "head",
        "figure",
        "figcaption",
        "aside",
        "form",
        "button",
        "nav",
        "footer",
    ]
)
_BOILERPLATE_CLASS = re.compile(
    r"(?:^|\s)(?:wp-block-(?:embed|query|buttons|post-terms)|wp-caption|sharedaddy|sharing|share|social"
    r"|jp-relatedposts|related|yarpp|addtoany|ads?|advert(?:isement|ising)?|newsletter|subscribe|subscription"
    r"|feedflare|blogger-post-footer|screen-reader-text|twitter-tweet|instagram-media)(?:$|[\s_-])"
)
# Only real element names: "x <y and z> w" is text.
_TAG = re.compile(
    r"</?(?:[abipsu]|abbr|aside|blockquote|br|cite|code|div|em|fig\w{3,7}|font|h[1-6r]|iframe|img|li|[ou]l"
    r"|script|small|span|strong|style|su[bp]|table|t[dhr])(?:\s[^<>=]{0,200}=[^<>]{0,2000}|\s{0,9}/?)>",
    re.IGNORECASE,
)
_ANY_TAG = re.compile(r"</[a-zA-Z]\w{0,20}>|<!--")
_ENTITY = re.compile(r"&(?:[A-Za-z][A-Za-z0-9]{1,31}|#[0-9]{1,8}|#[xX][0-9A-Fa-f]{1,8});")
_BLANK_LINE = re.compile(r"\n[ \t\r]*\n")
_MOST_ESCAPINGS = 4


def plain_line(text: object) -> str:
    """One line with no tags or entities. Anything but a string gives an empty one."""
    if not isinstance(text, str):
        return ""
    for _ in range(_MOST_ESCAPINGS):
        before, text = text, _ENTITY.sub(lambda match: html.unescape(match[0]), repair_characters(text))
        if text == before:
            break
    text = _TAG.sub(lambda tag: " " if tag[0][1:3].lower() in ("br", "/p") else "", text)
    return " ".join(repair_characters(text).split())


def paragraphs(text: str) -> list[str]:
    """Of HTML, or of plain text in which blank lines part them. Raises Refusal as `html_tree` does."""
    text = repair_characters(text)
    if _TAG.search(text) or _ANY_TAG.search(text):
        return paragraphs_in(html_tree(f"<html><body>{text}"))
    return [line for block in _BLANK_LINE.split(text) if (line := plain_line(block))]


def paragraphs_in(node: Selector) -> list[str]:
    """Without pictures, embeds, forms and adverts."""
    blocks: list[list[str]] = [[]]
    walk = etree.iterwalk(node.root, events=("start", "end", "comment", "pi"))
    for event, element in walk:
        if element.tag in _BLOCKS:
            blocks.append([])
        if event != "start":
            blocks[-1].append("" if element is node.root else element.tail or "")
        elif element is not node.root and _is_boilerplate(element):
            walk.skip_subtree()
        else:
            blocks[-1] += [" " if element.tag in ("td", "th") else "", element.text or ""]
    return [line for block in blocks if block and (line := plain_line("".join(block)))]


def _is_boilerplate(element: etree._Element) -> bool:
    return element.tag in _BOILERPLATE_TAGS or bool(_BOILERPLATE_CLASS.search(element.get("class", "")))
