"""Read a satire site's feed or WordPress posts as pieces. Anything else raises Refusal."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial
from typing import Any

from satirescout.sources import feeds, wordpress
from satirescout.sources.articles import Page
from satirescout.sources.exchange import SourceResponse, readable
from satirescout.sources.satire.entries import Entry, entries_of
from satirescout.sources.satire.refusals import raise_refusal
from satirescout.sources.satire.sites import Site


def _read_page(
    read: Callable[[SourceResponse], Page[Any]],
    response: SourceResponse,
    crawl_time: datetime,
    extra_sites: Sequence[Site] = (),
) -> Page[Entry]:
    raise_refusal(response)
    if wordpress.is_past_the_end(response):
        return Page([], is_wordpress=True, last=True)
    page = read(response)
    return replace(page, entries=readable(entries_of(page.entries, crawl_time, extra_sites), "the answer"))


read_feed = partial(_read_page, feeds.read_feed)
read_posts = partial(_read_page, wordpress.read_posts)
