"""What an HTML page says about itself, in its meta tags, links and JSON-LD."""

import re
from datetime import datetime
from functools import cached_property
from typing import Any
from urllib.parse import urlsplit

from satirescout.core.files import parse_json
from satirescout.sources.exchange import SourceResponse
from satirescout.sources.html_tree import html_tree
from satirescout.sources.satire.entries import parse_time, slug_of
from satirescout.sources.satire.feed_xml import decode
from satirescout.sources.satire.markup import plain_line
from satirescout.sources.satire.sites import Site, host_of
from satirescout.sources.satire.urls import web_link
from satirescout.sources.xml_text import repair_characters

_ARTICLE_TYPE = re.compile("Article|BlogPosting")
_LISTING_CLASSES = frozenset(["blog", "archive", "category", "search", "error404"])
_SEPARATORS = (" | ", " - ", " – ", " — ", " · ", " » ")


class PageMetadata:
    def __init__(self, answer: SourceResponse) -> None:
        self.html = repair_characters(decode(answer))
        self.page = html_tree(self.html)
        self._url = answer.url
        self._linked = self._linked_article()

    @cached_property
    def link(self) -> str | None:
        """Its canonical address, unless a careless theme gives the home page's on every page."""
        stated = [self.page.css("link[rel=canonical]::attr(href)").get(), self.meta("og:url")]
        links = [
            link
            for each in (*stated, self._linked.get("url"), self._url)
            if (link := web_link(each, self._url))
        ]
        return next((link for link in links if not _is_home(link)), links[0] if links else None)

    @cached_property
    def language(self) -> str | None:
        return self.page.xpath("/html/@lang").get() or self.meta("og:locale")

    @property
    def published(self) -> datetime | None:
        stated = [
            self.meta("article:published_time"),
            self._linked.get("datePublished"),
            self.page.css("[itemprop=datePublished]::attr(content)").get(),
            self.page.css("time.published::attr(datetime), time.entry-date::attr(datetime)").get(),
        ]
        return next(filter(None, map(parse_time, stated)), None)

    @property
    def sections(self) -> list[object]:
        linked = self._linked.get("articleSection")
        return [self.meta("article:section"), *(linked if isinstance(linked, list) else [linked])]

    @property
    def is_listing(self) -> bool:
        """A home or section page. Some call themselves articles, so the theme's classes come first."""
        classes = set(self.page.xpath("//body/@class").get("").split())
        if classes & {"single", "single-post"}:
            return False
        if "home" in classes or (self.link and _is_home(self.link)):
            return True
        # Outside WordPress, an article's page may have these classes too.
        if classes & _LISTING_CLASSES and not self.meta("article:published_time"):
            return True
        return not self.says_article and len(self.page.css("li.wp-block-post, article")) > 2

    @property
    def says_article(self) -> bool:
        return bool(self._linked or self.meta("og:type") == "article" or self.meta("article:published_time"))

    def headline(self, site: Site | None) -> str:
        headings = self.page.css("h1.entry-title, h1.post-title, h1.wp-block-post-title, article h1")
        stated = [
            self.meta("og:title"),
            self._linked.get("headline"),
            headings[:1].xpath("string()").get(),
            self.page.xpath("string(//title)").get(),
            self.page.xpath("string(//h1)").get(),
        ]
        title = next(filter(None, map(plain_line, stated)), "")
        domain = (host_of(self.link or "") or "").removeprefix("www.")
        names = [self.meta("og:site_name"), site.name if site else "", domain, domain.partition(".")[0]]
        for separator in _SEPARATORS:
            start, _, end = title.rpartition(separator)
            if start and _bare(end) and _bare(end) in map(_bare, names):
                return start
        heading = plain_line(self.page.xpath("string(//h1)").get())
        return heading if heading and title.startswith(f"{heading} | ") else title

    def meta(self, name: str) -> str:
        return plain_line(self.page.xpath("//meta[@property=$name or @name=$name]/@content", name=name).get())

    def _linked_article(self) -> dict[str, Any]:
        for script in self.page.css('script[type="application/ld+json"]::text').getall():
            try:
                value = parse_json(script.encode())
            except ValueError:
                continue
            nodes = value.get("@graph", value) if isinstance(value, dict) else value
            for node in nodes if isinstance(nodes, list) else [nodes]:
                if isinstance(node, dict) and _is_article(node.get("@type")):
                    return node
        return {}


def _is_article(types: object) -> bool:
    names = types if isinstance(types, list) else [types]
    return any(isinstance(name, str) and _ARTICLE_TYPE.search(name) for name in names)


def _is_home(link: str) -> bool:
    parts = urlsplit(link)
    return not parts.path.strip("/") and not parts.query


def _bare(name: str) -> str:
    return slug_of(name).removeprefix("the-").replace("-", "")
