"""Parse a Markdown report into headings, paragraphs and table rows, with their links."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple
from urllib.parse import unquote

_CELL_EDGE = re.compile(r"(?<!\\)\|")


def link_key(url: str) -> str:
    """Normalise a link, however much of it was percent-encoded."""
    return unquote(unquote(url.encode("utf-8", "replace").decode())).strip()


class Passage(NamedTuple):
    text: str
    links: frozenset[str]


@dataclass
class Section:
    """What stands between one heading and the next. `rows` leaves out the tables' heads."""

    level: int
    title: str = ""
    paragraphs: list[Passage] = field(default_factory=list)
    rows: list[Passage] = field(default_factory=list)
    ragged_rows: int = 0


def read_outline(markdown: str) -> list[Section]:
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark").enable("table")
    parser.normalizeLink = lambda url: url  # type: ignore[method-assign]
    lines = re.split(r"\r\n?|\n", markdown)
    sections = [Section(0)]
    opened = ""
    columns = 0
    for token in parser.parse(markdown):
        section = sections[-1]
        if token.type == "heading_open":
            sections.append(Section(int(token.tag[1])))
        elif token.type == "tr_open" and token.map:
            # The parser pads or cuts a row to fit, so its cells are counted in the source.
            cells = len(_CELL_EDGE.split(lines[token.map[0]].strip().removeprefix("|").removesuffix("|")))
            if opened == "thead_open":
                columns = cells
            else:
                section.rows.append(Passage("", frozenset()))
                section.ragged_rows += cells != columns
        elif token.type == "inline":
            children = token.children or []
            text = "".join(" " if child.type.endswith("break") else child.content for child in children)
            links = frozenset(
                link_key(str(each.attrs["href"])) for each in children if each.type == "link_open"
            )
            if opened == "heading_open":
                section.title = text
            elif opened == "paragraph_open":
                section.paragraphs.append(Passage(text, links))
            elif opened == "td_open":
                row = section.rows[-1]
                section.rows[-1] = Passage(f"{row.text} {text}", row.links | links)
        opened = token.type
    return sections
