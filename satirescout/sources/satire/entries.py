"""Build a satire piece from an article of any feed, API or page."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from satirescout.records import SatirePiece, SatireSource
from satirescout.sources.articles import Article, host_of
from satirescout.sources.boilerplate import Body, body_of, paragraphs
from satirescout.sources.exchange import ParseFailure, Refusal
from satirescout.sources.html import plain_line
from satirescout.sources.satire.sites import Site, site_for_url
from satirescout.sources.satire.urls import anchor_of, normalise_url, story_key

EXCERPT_NOTE = "body is only an excerpt of the article"
NO_BODY_NOTE = "body is null: the source gives a headline and no text"
NO_DATE_NOTE = "published_at is null: the source gives no usable date"

# These change how a piece is judged, so they win over any other section that it is in.
_DECISIVE_SECTIONS = ("american-voices", "local")
_USUAL_SECTION = re.compile(
    "news|politics|entertainment|sports|opinion|commentary|lifestyle|world|business|cartoons|video|quizzes"
    "|horoscopes|onion-news-network"
)
_NO_SECTION = re.compile(
    r"uncategori[sz]ed|non-classé|sin-categoría|bez-kategorii"
    r"|featured.*|home-?page|(?:vol|issue)-\d.*|https?-.*|"
)
# A feed with no categories may name the section in the title.
_SECTION_PREFIX = re.compile(r"(American Voices|Editorial Cartoon|Infographic|Slideshow|Statshot): ")


@dataclass(slots=True)
class Entry:
    """`cut_short`: the body is an excerpt, and the article is at `link`, as its site spells it."""

    piece: SatirePiece
    cut_short: bool
    categories: tuple[str, ...]
    link: str


def slug_of(name: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", re.sub("['’]", "", name.lower())))


def entries_of(
    articles: Sequence[Article | ParseFailure],
    crawl_time: datetime,
    extra_sites: Sequence[Site],
    no_body_note: str = NO_BODY_NOTE,
) -> list[Entry | ParseFailure]:
    def entry(article: Article) -> Entry | ParseFailure:
        site = site_for_url(article.link, extra_sites)
        try:
            return make_entry(article, _body(article, site), site, crawl_time, no_body_note)
        except Refusal as refusal:
            return ParseFailure(refusal.cause)

    entries = [entry(each) if isinstance(each, Article) else each for each in articles]
    return _with_anchors(entries)


def _with_anchors(entries: list[Entry | ParseFailure]) -> list[Entry | ParseFailure]:
    """Keep the #fragment in an id only where it alone tells different stories apart."""
    pages: dict[str, list[Entry]] = {}
    for entry in entries:
        if isinstance(entry, Entry):
            pages.setdefault(story_key(entry.piece.source.url), []).append(entry)
    for shared in pages.values():
        if len({slug_of(entry.piece.headline) for entry in shared}) > 1:
            for entry in shared:
                entry.piece.source.url += entry.piece.anchor
                # Their page holds all of them, so it cannot complete an excerpt of one.
                entry.cut_short &= not entry.piece.anchor
    return entries


def make_entry(
    article: Article, body: Body, site: Site | None, crawl_time: datetime, no_body_note: str = NO_BODY_NOTE
) -> Entry:
    names = [name for name in map(plain_line, article.sections) if name]
    if prefix := _SECTION_PREFIX.match(article.title):
        names.append(prefix[1])
    url = normalise_url(article.link)
    source = {
        "site": site.name if site else (host_of(url) or "").removeprefix("www.") or host_of(url),
        "url": url,
        "published_at": article.published,
        "section": _section(names),
        "crawl_time": crawl_time,
    }
    notes = [EXCERPT_NOTE] if body.cut else [] if body.text else [no_body_note]
    notes += [] if article.published else [NO_DATE_NOTE]
    piece = SatirePiece(
        headline=article.title, body=body.text, source=SatireSource.model_validate(source), notes=notes
    )
    piece.set_language(_language(article.language, site))
    piece.set_anchor(anchor_of(article.link))
    categories = tuple(dict.fromkeys(filter(None, [*map(slug_of, names), *article.slugs])))
    return Entry(piece, body.cut, categories, article.link)


def _body(article: Article, site: Site | None) -> Body:
    if (whole := body_of(paragraphs(article.content), article.title)).text:
        return whole
    text, cut = body_of(paragraphs(article.summary), article.title, summary=True)
    return Body(text, cut or article.partial or bool(text and site and site.excerpts_only))


def _section(names: list[str]) -> str | None:
    """Choose a section among sections and tags. WordPress lists sections first; tags are often lower-case."""

    def rank(name: str) -> tuple[bool, bool, bool]:
        slug = slug_of(name)
        return name.islower(), slug not in _DECISIVE_SECTIONS, not _USUAL_SECTION.fullmatch(slug)

    return min((name for name in names if not _NO_SECTION.fullmatch(slug_of(name))), key=rank, default=None)


def _language(declared: str | None, site: Site | None) -> str | None:
    """Prefer a site's own language to a declared English, which is what software says by default."""
    match = re.match(r"[a-z]{2}(?![a-z])", plain_line((declared or "")[:40]).lower())
    if site and (site.language != "en" or not match):
        return site.language
    return match[0] if match else None
