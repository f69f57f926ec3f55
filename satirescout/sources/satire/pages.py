"""Read HTML pages: an article, the cards of a home or section page, and the feed that a page advertises."""

import re
import warnings
from collections.abc import Sequence
from copy import deepcopy
from datetime import datetime

from satirescout.records import SatirePiece
from satirescout.sources.articles import Article, published_time, web_link
from satirescout.sources.boilerplate import body_of, expose_text, paragraphs, paragraphs_in
from satirescout.sources.exchange import ParseFailure, Refusal, SourceResponse, too_complex, unrecognised
from satirescout.sources.html import plain_line, unnested
from satirescout.sources.satire.entries import Entry, entries_of, make_entry
from satirescout.sources.satire.metadata import PageMetadata
from satirescout.sources.satire.refusals import raise_refusal
from satirescout.sources.satire.sites import Site, site_for_url
from satirescout.sources.satire.urls import story_key
from satirescout.sources.wordpress import section_names

CARD_NOTE = "body is null: a home or section page gives only the headline"

# trafilatura's time grows faster than a page does or its depth.
_MOST_ELEMENTS_TO_GUESS = 20_000
_DEEPEST_TO_GUESS = 250

_USUAL_BODY = ".entry-content, .wp-block-post-content, [itemprop=articleBody]"
_IN_A_CARD = "ancestor::li[contains(concat(' ', @class, ' '), ' wp-block-post ')]"
_FEED_LINKS = 'link[rel~=alternate][type*="rss+xml"], link[rel~=alternate][type*="atom+xml"]'
_COMMENTS_FEED = re.compile(r"/comments/|feed=comments")


def read_article(
    response: SourceResponse, crawl_time: datetime, extra_sites: Sequence[Site] = ()
) -> SatirePiece:
    raise_refusal(response)
    return article_entry(PageMetadata(response), crawl_time, extra_sites).piece


def article_entry(metadata: PageMetadata, crawl_time: datetime, extra_sites: Sequence[Site]) -> Entry:
    if metadata.is_listing:
        cause = "the page is a home or section page, not an article"
        raise Refusal("not_an_article", cause, "Use the site's feed, or one article's page")
    link = metadata.link
    site = site_for_url(link or "", extra_sites)
    if not (headline := metadata.headline(site)):
        raise unrecognised("the page has no headline")
    if not link:
        cause = "the page does not give its own address, which a record needs as its id"
        raise Refusal("not_an_article", cause, "Save the whole page of an article, or use the site's feed")
    lines = _selected_text(metadata, site)
    if lines is None and (site is None or site.generic_extraction):
        lines = _guessed_text(metadata, headline)
    if lines is None and not metadata.says_article:
        raise unrecognised("the page holds no article")
    article = Article(
        headline, link, published=metadata.published, sections=metadata.sections, language=metadata.language
    )
    body = body_of([line for line in lines or [] if line != headline], headline)
    return make_entry(article, body, site, crawl_time)


def card_entries(
    metadata: PageMetadata, crawl_time: datetime, extra_sites: Sequence[Site]
) -> list[Entry | ParseFailure]:
    """List each story on a page of WordPress cards once, however often its card repeats."""
    articles: dict[str, Article] = {}
    for card in unnested(metadata.page.css("li.wp-block-post")):
        title = card.css(".wp-block-post-title")[:1]
        headline = plain_line(title.xpath("string()").get())
        link = web_link(title.css("a::attr(href)").get(), metadata.link or "")
        if headline and link and story_key(link) not in articles:
            by_class = section_names(card.root.get("class").split())
            articles[story_key(link)] = Article(
                headline,
                link,
                published=published_time(card.css("time::attr(datetime)").get()),
                sections=card.css(".taxonomy-category a::text").getall() or by_class,
                slugs=[name.lower().replace(" ", "-") for name in by_class],
                language=metadata.language,
            )
    return entries_of(list(articles.values()), crawl_time, extra_sites, CARD_NOTE)


def discover_feed(response: SourceResponse) -> str | None:
    """Find the feed that a page advertises: a section's own first, and never a feed of comments."""
    metadata = PageMetadata(response)
    hrefs = metadata.page.css(_FEED_LINKS).xpath("@href").getall()
    links = [
        link for href in hrefs if not _COMMENTS_FEED.search(href) and (link := web_link(href, response.url))
    ]
    below = f"{story_key(response.url).rstrip('/')}/"
    own = [link for link in links if story_key(link).startswith(below)] if metadata.is_listing else []
    return next(iter(own + links), None)


def _selected_text(metadata: PageMetadata, site: Site | None) -> list[str] | None:
    """Extract the body by CSS selector. None if none matches; an empty match is a piece with no text."""
    for selector in filter(None, (site.body_selector if site else None, _USUAL_BODY)):
        nodes = [node for node in metadata.page.css(selector) if not isinstance(node.root, str)]
        if nodes := [node for node in nodes if not node.xpath(_IN_A_CARD)]:
            # Adverts may split a story into several containers. Those in another <article> are other stories.
            article = next(nodes[0].root.iterancestors("article"), None)
            own = [node for node in nodes if next(node.root.iterancestors("article"), None) is article]
            roots = {node.root for node in own}
            outer = [node.root for node in own if roots.isdisjoint(node.root.iterancestors())]
            if article is None and outer[0].tag != "p":
                outer = [root for root in outer if root.getparent() is outer[0].getparent()]
            return [line for root in outer for line in paragraphs_in(root)]
    return None


def _guessed_text(metadata: PageMetadata, headline: str) -> list[str] | None:
    if metadata.page.root.xpath(f"count(//*) > {_MOST_ELEMENTS_TO_GUESS} or {'/*' * _DEEPEST_TO_GUESS}/*"):
        most = f"{_MOST_ELEMENTS_TO_GUESS:,} tags and {_DEEPEST_TO_GUESS} levels"
        raise too_complex(f"the page is too large to read without a body_selector (the limit is {most})")
    with warnings.catch_warnings():
        # Its downloader, which is never used here, warns that SOCKS support is missing.
        warnings.filterwarnings("ignore", "SOCKS support")
        import trafilatura

    page = deepcopy(metadata.page.root)
    expose_text(page)
    html = trafilatura.extract(page, output_format="html", include_comments=False, favor_precision=True)
    return [line for line in paragraphs(html or "") if line != headline] or None
