"""Strip boilerplate from an article's HTML and text: adverts, embeds, captions, footers and cut marks."""

import re
from collections import Counter
from copy import deepcopy
from typing import NamedTuple

from lxml.html import HtmlElement

from satirescout.sources.html import KNOWN_TAG, parse_html, plain_line, repair_characters, text_of

_BOILERPLATE_TAG = re.compile(
    "noscript|template|iframe|svg|video|audio|object|head|figcaption|aside|form|button|nav|footer"
)
_WIDGET = re.compile(
    r"(?:^|\s)(?:wp-block-(?:embed|query|buttons|post-terms)|wp-caption|sharedaddy|jp-relatedposts|yarpp"
    r"|addtoany|feedflare|blogger-post-footer|screen-reader-text|twitter-tweet|instagram-media)(?:$|[\s_-])"
)
# Themes also put these words on the story's own wrapper, as in "ad-enabled".
_LIKE_A_WIDGET = re.compile(
    r"(?:^|\s)(?:sharing|share|social|related|newsletter|subscribe|subscription)(?:$|[\s_-])"
    r"|(?:^|[\s_-])(?:ads?(?:bygoogle|ense|slot|unit|box)?|advert(?:isement|ising)?|dfp)(?:$|[\s\d_-])"
)
_STATE_OF_A_WRAPPER = re.compile(r"\b(?:has|with|no|show)[_-]\S+|(?<!\S)\S+[_-](?:enabled|free|supported)\b")
_SHORTEST_STORY = 60
_ANY_TAG = re.compile(r"</[a-zA-Z]\w{0,20}>|<!--")
# The feed footer of WordPress plugins, as the words before and after the headline.
_FOOTERS = (
    ("The post ", " appeared first on "),
    ("The post ", " first appeared on "),
    ("Der Beitrag ", " erschien zuerst auf "),
    ("L’article ", " est apparu en premier sur "),
    ("Cet article ", " est apparu en premier sur "),
    ("La entrada ", " se publicó primero en "),
    ("La entrada ", " aparece primero en "),
    ("Artykuł ", " pochodzi z serwisu "),
)
_LONGEST_SITE_NAME = 150
_TAIL = 400
_CREDIT = re.compile(
    r"(?:^|(?<=[.!?”\"] ))(?:[A-Z]\. |[^.!?”\"]){1,150} contributed to this (?:report|article|story)\.?$"
)
_LABEL = re.compile(
    r"(?:share(?: this)?|published|advertising|advertisement|explore tags|related coverage|like this"
    r"|publicidade?|publicité|pubblicità|anzeige|werbung|reklama|(?:read )?your horoscope):?",
    re.IGNORECASE,
)
# The Onion's page as one run of text: the story lies between these.
_PAGE_HEAD = re.compile(r"\bShare\s{1,4}Published:")
_PAGE_FOOT = re.compile(r"\b(?:Advertising\s{1,4})?Explore Tags\s{1,4}Related Coverage\b")
_LONGEST_PAGE_HEAD = 1000
_READ_ON = r"(?:Read [Mm]ore|Continue [Rr]eading|Read the rest|Weiterlesen|Lire la suite|Leer más|mehr\.\.\.)"
_CUT = re.compile(
    rf"[\[(] ?(?:…|\.\.\.) ?[\])](?: {_READ_ON}.{{0,250}})?$"
    rf"|(?:…|\.\.\.) ?\[?{_READ_ON}.{{0,250}}$"
    rf"|(?:^|(?<=[.!?”\"] ))\[?{_READ_ON}[ .…»→>\]]{{0,5}}$"
)
_ELLIPSIS = re.compile(r"(?:…|\.\.\.)$")


class Body(NamedTuple):
    text: str | None
    cut: bool = False


def paragraphs(text: str) -> list[str]:
    """Split HTML, or plain text with blank lines, into paragraphs. Raises Refusal as `parse_html` does."""
    text = repair_characters(text)
    if KNOWN_TAG.search(text) or _ANY_TAG.search(text):
        return paragraphs_in(parse_html(f"<html><body>{text}").root)
    return [line for block in re.split(r"\n[ \t\r]*\n", text) if (line := plain_line(block))]


def paragraphs_in(container: HtmlElement) -> list[str]:
    """List an element's paragraphs, less its pictures, embeds, forms and adverts."""
    root = deepcopy(container)
    expose_text(root)
    prose = _prose_lengths(root)
    half = max(_SHORTEST_STORY, prose[root] / 2)
    for element in root.xpath(".//*"):
        # A heading's id spells out its own words.
        names = f"{element.get('class', '')} {'' if element.tag[0] == 'h' else element.get('id', '')}".lower()
        if (
            _BOILERPLATE_TAG.fullmatch(element.tag)
            or _WIDGET.search(names)
            or (_LIKE_A_WIDGET.search(_STATE_OF_A_WRAPPER.sub("", names)) and prose[element] <= half)
        ):
            element.clear(keep_tail=True)
    return [line for line in map(plain_line, (text_of(root) or "").split("\n")) if line]


def expose_text(root: HtmlElement) -> None:
    """Turn emoji images into their text, and figures into plain blocks, emptied if they hold only a picture."""
    for image in root.xpath(".//img[contains(@class, 'smiley') or contains(@class, 'emoji')]"):
        image.tag, image.text = "span", repair_characters(image.get("alt", ""))
    for figure in root.xpath(".//figure"):
        if not figure.xpath(".//*[self::table or self::blockquote or self::pre or self::li]"):
            figure.clear(keep_tail=True)
        figure.tag = "div"


def _prose_lengths(root: HtmlElement) -> Counter[HtmlElement]:
    """Count each element's characters in paragraphs, less links and the words beside a sign-up form."""
    forms = {field.getparent() for field in root.iter("form", "input")}
    lengths: Counter[HtmlElement] = Counter()
    for element in reversed(list(root.iterdescendants("*"))):
        if element.tag == "p" and element.getparent() not in forms:
            lengths[element] = len(element.text_content()) - sum(len(a.text or "") for a in element.iter("a"))
        lengths[element.getparent()] += lengths[element]
    return lengths


def body_of(lines: list[str], headline: str = "", *, summary: bool = False) -> Body:
    """Join a story's own paragraphs. A bare ellipsis marks a cut only in a `summary`: a story may trail off."""
    lines = [_without_footer(line, headline) for line in _inside_the_page(lines)]
    lines = [line for line in lines if line and not _LABEL.fullmatch(line)]
    cut = False
    if lines:
        lines[-1] = _without_ending(_CREDIT, lines[-1])
        for marker in (_CUT, _ELLIPSIS) if summary else (_CUT,):
            whole, lines[-1] = lines[-1], _without_ending(marker, lines[-1])
            cut = cut or whole != lines[-1]
    text = "\n\n".join(filter(None, lines))
    return Body(text if text and text != headline else None, cut)


def _inside_the_page(lines: list[str]) -> list[str]:
    text = "\n\n".join(lines)
    if head := _PAGE_HEAD.search(text, 0, _LONGEST_PAGE_HEAD):
        text = text[head.end() :]
    if foot := _PAGE_FOOT.search(text):
        text = text[: foot.start()]
    return [line.strip() for line in text.split("\n\n")]


def _without_footer(line: str, headline: str) -> str:
    for opening, closing in _FOOTERS:
        before, found, site = line.rpartition(closing)
        if not found or len(site) > _LONGEST_SITE_NAME:
            continue
        if headline and before.endswith(opening + headline):
            return before.removesuffix(opening + headline).rstrip()
        story, found, title = before.rpartition(opening)
        # "The post went viral after it appeared first on..." is part of a story.
        if found and (not title[:1].islower() or _letters(title) == _letters(headline)):
            return story.rstrip()
    return line


def _letters(text: str) -> str:
    """Drop punctuation, as WordPress curls a headline's quotes in one place and not in another."""
    return "".join(filter(str.isalnum, text))


def _without_ending(pattern: re.Pattern[str], line: str) -> str:
    match = pattern.search(line, max(0, len(line) - _TAIL))
    return line[: match.start()].rstrip() if match else line
