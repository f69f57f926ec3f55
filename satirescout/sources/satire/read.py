"""A satire site's answers as pieces. Each reader raises Refusal when it is given something else."""

from satirescout.sources.satire.boilerplate import clean_body
from satirescout.sources.satire.entries import EXCERPT_NOTE, NO_BODY_NOTE, NO_DATE_NOTE, Entry, Page
from satirescout.sources.satire.feeds import read_feed
from satirescout.sources.satire.pages import discover_feed, read_article
from satirescout.sources.satire.wordpress import read_category_id, read_posts

__all__ = [
    "EXCERPT_NOTE",
    "NO_BODY_NOTE",
    "NO_DATE_NOTE",
    "Entry",
    "Page",
    "clean_body",
    "discover_feed",
    "read_article",
    "read_category_id",
    "read_feed",
    "read_posts",
]
