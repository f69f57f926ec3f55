"""Read an HTML page's metadata from its meta tags, links and JSON-LD."""

import re
from datetime import datetime
from functools import cached_property
from typing import Any
from urllib.parse import urlsplit

from satirescout.core.files import parse_json
from satirescout.core.json_values import as_array, as_string, dig
from satirescout.sources.articles import host_of, published_time, web_link
from satirescout.sources.exchange import SourceResponse
from satirescout.sources.html import parse_html, plain_line, repair_characters
from satirescout.sources.satire.entries import slug_of
from satirescout.sources.satire.sites import Site

_ARTICLE_TYPE = re.compile("Article|BlogPosting")
_LISTING_CLASSES = frozenset(["blog", "archive", "category", "search", "error404"])
_SEPARATORS = (" | ", " - ", " – ", " — ", " · ", " » ")


class PageMetadata:
    def __init__(self, response: SourceResponse) -> None:
        self.page = parse_html(repair_characters(response.checked_text))
        self._url = response.url
        self._linked = self._linked_article()

    @cached_property
    def link(self) -> str | None:
        """Return the canonical URL, unless a careless theme gives the home page's on every page."""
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
        return published_time(
            self.meta("article:published_time"),
            self._linked.get("datePublished"),
            self.page.css("[itemprop=datePublished]::attr(content)").get(),
            self.page.css("time.published::attr(datetime), time.entry-date::attr(datetime)").get(),
        )

    @property
    def sections(self) -> list[object]:
        linked = self._linked.get("articleSection")
        return [self.meta("article:section"), *(as_array(linked) or [linked])]

    @property
    def is_listing(self) -> bool:
        """Detect a home or section page. Some call themselves articles, so CSS classes come first."""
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
            nodes = dig(value, "@graph") or value
            for node in as_array(nodes) or [nodes]:
                types = dig(node, "@type")
                if any(_ARTICLE_TYPE.search(as_string(name)) for name in as_array(types) or [types]):
                    return dict(node)
        return {}


def _is_home(link: str) -> bool:
    parts = urlsplit(link)
    return not parts.path.strip("/") and not parts.query


def _bare(name: str) -> str:
    return slug_of(name).removeprefix("the-").replace("-", "")
