"""Answers of the WordPress REST API."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any
from urllib.parse import parse_qs

from satirescout.core.files import parse_json
from satirescout.sources.exchange import ParseFailure, Refusal, SourceResponse
from satirescout.sources.satire.boilerplate import Body, body_of
from satirescout.sources.satire.entries import (
    Entry,
    Page,
    make_entry,
    parse_time,
    require_readable,
    unrecognised,
)
from satirescout.sources.satire.markup import paragraphs, plain_line
from satirescout.sources.satire.refusals import is_past_the_end, require_answer
from satirescout.sources.satire.sites import Site, site_for_url
from satirescout.sources.satire.urls import web_link


def read_posts(answer: SourceResponse, crawl_time: datetime, extra_sites: Sequence[Site] = ()) -> Page:
    if is_past_the_end(answer):
        return Page([], is_wordpress=True, last=True)
    entries = [read_post(post, crawl_time, extra_sites, answer.url) for post in _rows(answer, "posts")]
    require_readable(entries)
    page = _number(parse_qs(answer.url.partition("?")[2]).get("page", ["1"])[0])
    pages = _number(answer.headers.get("x-wp-totalpages", ""))
    return Page(entries, is_wordpress=True, last=not entries or bool(page and pages and page >= pages))


def read_category_id(answer: SourceResponse) -> int | None:
    """None when the site has no such category."""
    rows = _rows(answer, "categories")
    if not rows:
        return None
    if isinstance(rows[0], dict) and type(category := rows[0].get("id")) is int and 0 < category < 2**63:
        return category
    raise unrecognised("the category has no id")


def read_post(
    post: Any, crawl_time: datetime, extra_sites: Sequence[Site], base: str = ""
) -> Entry | ParseFailure:
    if not isinstance(post, dict):
        return ParseFailure("a post is not a JSON object")
    headline, link = plain_line(_rendered(post, "title")), web_link(post.get("link"), base)
    if not headline:
        return ParseFailure("a post has no headline")
    if not link:
        return ParseFailure("a post has no http or https link")
    try:
        body = _body(post, headline)
    except Refusal as refusal:
        return ParseFailure(refusal.cause)
    terms = _terms(post)
    classes = [name for name in _list(post.get("class_list")) if isinstance(name, str)]
    slugs = [name.removeprefix("category-") for name in classes if name.startswith("category-")]
    names = [term.get("name") for term in terms if term.get("taxonomy") == "category"]
    return make_entry(
        headline=headline,
        link=link,
        site=site_for_url(link, extra_sites),
        body=body,
        # `date` is in the site's own zone, which the answer does not name.
        published=parse_time(post.get("date_gmt")),
        crawl_time=crawl_time,
        sections=names or [slug.replace("-", " ").title() for slug in slugs],
        slugs=[plain_line(term.get("slug")) for term in terms],
    )


def _body(post: dict[str, Any], headline: str) -> Body:
    whole = body_of(paragraphs(_rendered(post, "content")), headline)
    if whole.text:
        return whole
    excerpt = body_of(paragraphs(_rendered(post, "excerpt")), headline, summary=True)
    return Body(excerpt.text, excerpt.cut or bool(excerpt.text and "content" not in post))


def _rows(answer: SourceResponse, what: str) -> list[Any]:
    require_answer(answer)
    try:
        rows = parse_json(answer.body)
    except ValueError:
        rows = None
    if not isinstance(rows, list):
        raise unrecognised(f"the answer is not a WordPress list of {what}")
    return rows


def _rendered(post: dict[str, Any], field: str) -> str:
    value = post.get(field)
    value = value.get("rendered") if isinstance(value, dict) else value
    return value if isinstance(value, str) else ""


def _terms(post: dict[str, Any]) -> list[dict[str, Any]]:
    embedded = post.get("_embedded")
    taxonomies = _list(embedded.get("wp:term")) if isinstance(embedded, dict) else []
    return [term for taxonomy in taxonomies for term in _list(taxonomy) if isinstance(term, dict)]


def _list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def _number(text: str) -> int | None:
    return int(text) if text.isdecimal() and len(text) < 10 else None
