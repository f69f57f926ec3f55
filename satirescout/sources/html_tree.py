"""HTML as a tree that holds all of its text, and is built and searched in time that grows with its size."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, Self

from lxml import etree
from parsel import Selector, SelectorList
from parsel.csstranslator import HTMLTranslator

from satirescout.core.files.limits import MAX_NESTING
from satirescout.records.fields import clean_text
from satirescout.sources.exchange import Refusal

# libxml2 takes quadratic time over one tag's attributes. Real tags have a few dozen.
MAX_ATTRIBUTES = 1000

_ENDS = re.compile(r"</(?:html|body)\b[^<>]*>", re.IGNORECASE)
_PSEUDO_ELEMENT = re.compile(r"::(?:text|attr\(([\w-]+)\))")


def html_tree(text: str) -> Selector:
    """Raises Refusal past a limit, where libxml2 would drop the rest of the text without a word."""
    data = f"<!-- -->{unended(str(clean_text(text) or ''))}".encode()
    etree.fromstring(data, etree.HTMLParser(encoding="utf-8", huge_tree=True, target=_Limits()))
    root = etree.fromstring(data, etree.HTMLParser(encoding="utf-8", huge_tree=True))
    return _Node(root=etree.Element("html") if root is None else root, type="html")


def unended(text: str) -> str:
    """Without `</html>` and `</body>`. libxml2 drops what follows them, where a browser reads on."""
    return _ENDS.sub("", text)


def apart(rows: Sequence[Selector]) -> Sequence[Selector]:
    """Takes each row out of any other that holds it, as an unclosed tag would, so that each is read once."""
    roots = {row.root for row in rows}
    for row in reversed(rows):
        if not roots.isdisjoint(row.root.iterancestors()):
            row.root.getparent().remove(row.root)
    return rows


class _Limits:
    """A parser target that builds nothing."""

    def __init__(self) -> None:
        self._depth = 0

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self._depth += 1
        if self._depth > MAX_NESTING:
            raise too_complex(f"is nested too deeply (the limit is {MAX_NESTING} levels)")
        if len(attributes) > MAX_ATTRIBUTES:
            raise too_complex(f"has a tag with too many attributes (the limit is {MAX_ATTRIBUTES})")

    def end(self, tag: str) -> None:
        self._depth -= 1

    def close(self) -> None:
        pass


def too_complex(fault: str) -> Refusal:
    return Refusal("too_complex", f"the HTML {fault}", "Use another route or source")


class _Node(Selector):
    __slots__ = ()

    def __bool__(self) -> bool:
        """parsel would write the whole element out as text to learn this."""
        return bool(self.root) if isinstance(self.root, str) else True

    @property
    def attrib(self) -> dict[str, str]:
        """parsel looks each name up again, and lxml raises on one such as `{a`."""
        return {} if isinstance(self.root, str) else dict(self.root.items())

    def css(self, query: str) -> SelectorList[Self]:
        return self.xpath(_one_step(query))


class _LookingBack(HTMLTranslator):
    """Writes `a b` as "b, with an a above it"."""

    def xpath_descendant_combinator(self, left: Any, right: Any) -> Any:
        return right.add_condition(f"ancestor::{left}[1]")

    def xpath_child_combinator(self, left: Any, right: Any) -> Any:
        return right.add_condition(f"parent::{left}")

    def xpath_direct_adjacent_combinator(self, left: Any, right: Any) -> Any:
        return right.add_condition(f"preceding-sibling::*[1]/self::{left}")

    def xpath_indirect_adjacent_combinator(self, left: Any, right: Any) -> Any:
        return right.add_condition(f"preceding-sibling::{left}[1]")


@lru_cache(maxsize=256)
def _one_step(query: str) -> str:
    """libxml2 merges node sets in quadratic time, as the usual XPath for `a, b` and for `a b` has it do.

    The first `::text` or `::attr()` stands for the whole query.
    """
    pseudo = _PSEUDO_ELEMENT.search(query)
    part = "" if not pseudo else f"/@{pseudo[1]}" if pseudo[1] else "/text()"
    elements, translate = _PSEUDO_ELEMENT.sub("", query), _LookingBack().css_to_xpath
    if "," in elements:
        return f"descendant-or-self::*[{translate(elements, 'self::')}]{part}"
    return translate(elements) + part
