"""HTML pages: an article, the cards of a home or section page, and the feed that a page advertises."""

import re
import warnings
from collections.abc import Sequence
from datetime import datetime

from satirescout.records import SatirePiece
from satirescout.sources.exchange import Refusal, SourceResponse
from satirescout.sources.html_tree import apart, too_complex, unended
from satirescout.sources.satire.boilerplate import Body, body_of
from satirescout.sources.satire.entries import Entry, make_entry, parse_time, unrecognised
from satirescout.sources.satire.markup import paragraphs_in, plain_line
from satirescout.sources.satire.metadata import PageMetadata
from satirescout.sources.satire.refusals import require_answer
from satirescout.sources.satire.sites import Site, site_for_url
from satirescout.sources.satire.urls import story_key, web_link

CARD_NOTE = "body is null: a home or section page gives only the headline"

# trafilatura's time grows faster than a page does, and its parser drops all after a tag that lies deeper.
_MOST_ELEMENTS_TO_GUESS = 20_000
_DEEPEST_TO_GUESS = 250

_USUAL_BODY = ".entry-content, .wp-block-post-content, [itemprop=articleBody]"
_IN_A_CARD = "ancestor::li[contains(concat(' ', @class, ' '), ' wp-block-post ')]"
_FEED_LINKS = 'link[rel~=alternate][type*="rss+xml"], link[rel~=alternate][type*="atom+xml"]'
_COMMENTS_FEED = re.compile(r"/comments/|feed=comments")


def read_article(
    answer: SourceResponse, crawl_time: datetime, extra_sites: Sequence[Site] = ()
) -> SatirePiece:
    require_answer(answer)
    return article_entry(PageMetadata(answer), crawl_time, extra_sites).piece


def article_entry(facts: PageMetadata, crawl_time: datetime, extra_sites: Sequence[Site]) -> Entry:
    if facts.is_listing:
        cause = "the page is a home or section page, not an article"
        raise Refusal("not_an_article", cause, "Use the site's feed, or one article's page")
    link = facts.link
    site = site_for_url(link or "", extra_sites)
    if not (headline := facts.headline(site)):
        raise unrecognised("the page has no headline")
    if not link:
        cause = "the page does not give its own address, which a record needs as its id"
        raise Refusal("not_an_article", cause, "Save the whole page of an article, or use the site's feed")
    lines = _selected_text(facts, site)
    if lines is None and (site is None or site.generic_extraction):
        lines = _guessed_text(facts, headline)
    if lines is None and not facts.says_article:
        raise unrecognised("the page holds no article")
    return make_entry(
        headline=headline,
        link=link,
        site=site,
        body=body_of([line for line in lines or [] if line != headline], headline),
        published=facts.published,
        crawl_time=crawl_time,
        sections=facts.sections,
        language=facts.language,
    )


def card_entries(facts: PageMetadata, crawl_time: datetime, extra_sites: Sequence[Site]) -> list[Entry]:
    """One entry for each story on a page of WordPress cards, however often its card repeats."""
    entries: dict[str, Entry] = {}
    for card in apart(facts.page.css("li.wp-block-post")):
        title = card.css(".wp-block-post-title")[:1]
        headline = plain_line(title.xpath("string()").get())
        link = web_link(title.css("a::attr(href)").get(), facts.link or "")
        if not headline or not link or story_key(link) in entries:
            continue
        classes = card.attrib["class"].split()
        slugs = [name.removeprefix("category-") for name in classes if name.startswith("category-")]
        names = card.css(".taxonomy-category a::text").getall()
        entries[story_key(link)] = make_entry(
            headline=headline,
            link=link,
            site=site_for_url(link, extra_sites),
            body=Body(None),
            published=parse_time(card.css("time::attr(datetime)").get()),
            crawl_time=crawl_time,
            sections=names or [slug.replace("-", " ").title() for slug in slugs],
            slugs=slugs,
            language=facts.language,
            no_body_note=CARD_NOTE,
        )
    return list(entries.values())


def discover_feed(answer: SourceResponse) -> str | None:
    """A section's page advertises the whole site's feed before its own. An article's own holds its comments."""
    facts = PageMetadata(answer)
    hrefs = facts.page.css(_FEED_LINKS).xpath("@href").getall()
    links = [
        link for href in hrefs if not _COMMENTS_FEED.search(href) and (link := web_link(href, answer.url))
    ]
    below = f"{story_key(answer.url).rstrip('/')}/"
    own = [link for link in links if story_key(link).startswith(below)] if facts.is_listing else []
    return next(iter(own + links), None)


def _selected_text(facts: PageMetadata, site: Site | None) -> list[str] | None:
    """None when no selector matches. An empty match is a piece with no text, and nothing is guessed."""
    for selector in filter(None, (site.body_selector if site else None, _USUAL_BODY)):
        nodes = [node for node in facts.page.css(selector) if not isinstance(node.root, str)]
        if nodes := [node for node in nodes if not node.xpath(_IN_A_CARD)]:
            # A selector may pick paragraphs. Of whole containers, those after the first are other stories.
            chosen = apart(nodes) if nodes[0].root.tag == "p" else nodes[:1]
            return [line for node in chosen for line in paragraphs_in(node)]
    return None


def _guessed_text(facts: PageMetadata, headline: str) -> list[str] | None:
    if facts.page.root.xpath(f"count(//*) > {_MOST_ELEMENTS_TO_GUESS} or {'/*' * _DEEPEST_TO_GUESS}/*"):
        most = f"{_MOST_ELEMENTS_TO_GUESS:,} tags and {_DEEPEST_TO_GUESS} levels"
        raise too_complex(f"is too large to guess at its text without a body_selector (the limit is {most})")
    with warnings.catch_warnings():
        # Its downloader, which is never used here, warns that SOCKS support is missing.
        warnings.filterwarnings("ignore", "SOCKS support")
        import trafilatura

    text = trafilatura.extract(
        unended(facts.html), include_comments=False, include_tables=False, favor_precision=True
    )
    return [line for line in map(plain_line, (text or "").splitlines()) if line and line != headline] or None
