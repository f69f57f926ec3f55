"""Read satire pieces from saved feeds, WordPress posts and pages."""

import re
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any

from satirescout.core.files import FilePath
from satirescout.core.json_values import dig
from satirescout.sources.exchange import ParseFailure, Refusal, SourceResponse
from satirescout.sources.html import plain_line
from satirescout.sources.satire.entries import Entry, entries_of
from satirescout.sources.satire.metadata import PageMetadata
from satirescout.sources.satire.pages import article_entry, card_entries
from satirescout.sources.satire.read import read_feed
from satirescout.sources.satire.refusals import raise_refusal
from satirescout.sources.satire.sites import Site
from satirescout.sources.saved import SavedReader
from satirescout.sources.wordpress import read_post

_SITEMAP = re.compile(rb"<(?:urlset|sitemapindex)[\s>]")


def read_saved(
    path: FilePath, crawl_time: datetime, extra_sites: Sequence[Site] = ()
) -> Iterator[Entry | ParseFailure]:
    def posts(value: Any) -> list[Entry | ParseFailure]:
        rows = value if isinstance(value, list) else [value]
        if code := plain_line(dig(value, "message") and dig(value, "code")):
            raise _not_stories(f"is a WordPress error ({code[:80]}), not a list of posts")
        if rows and dig(rows[0], "taxonomy"):
            raise _not_stories("lists WordPress categories or tags, not posts")
        return entries_of([read_post(row) for row in rows], crawl_time, extra_sites)

    def page(response: SourceResponse) -> list[Entry | ParseFailure]:
        if _SITEMAP.search(response.body, 0, 4096):
            raise _not_stories("is a sitemap, which holds addresses but no stories")
        raise_refusal(response)
        metadata = PageMetadata(response)
        cards = card_entries(metadata, crawl_time, extra_sites) if metadata.is_listing else []
        return cards or [article_entry(metadata, crawl_time, extra_sites)]

    return SavedReader[Entry](
        json=posts,
        feed=lambda response: read_feed(response, crawl_time, extra_sites).entries,
        page=page,
        refusal=_not_stories,
    ).read(path)


def _not_stories(what: str) -> Refusal:
    advice = "Give a feed, WordPress posts as JSON or an article page"
    return Refusal("not_stories", f"the file {what}", advice)
