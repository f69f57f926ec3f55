"""Read Reddit posts from saved responses, dumps and exports."""

from collections.abc import Iterator
from datetime import datetime

from satirescout.core.files import FilePath
from satirescout.records import RedditPost
from satirescout.sources.exchange import ParseFailure, SourceResponse
from satirescout.sources.feeds import feed_xml
from satirescout.sources.html import parse_html
from satirescout.sources.reddit import atom, old_html
from satirescout.sources.reddit.exports import table_rows
from satirescout.sources.reddit.refusals import detect_refusal
from satirescout.sources.reddit.saved_json import (
    comments_only,
    not_posts,
    posts_in,
    with_comments,
)
from satirescout.sources.saved import SavedReader


def read_saved(path: FilePath, crawl_time: datetime) -> Iterator[RedditPost | ParseFailure]:
    def feed(response: SourceResponse) -> list[RedditPost | ParseFailure]:
        if b"<feed" not in response.body:
            raise not_posts("is an RSS feed of another site, as Reddit's feeds are Atom")
        entries = atom.entries_of(feed_xml(response.checked_text))
        kinds = [entry.name[:3] for entry in entries]
        if set(kinds) == {"t1_"}:
            raise comments_only()
        if "t1_" in kinds and kinds[0] == "t3_":
            return [with_comments(atom.thread(entries, "file", crawl_time))]
        return atom.listing(entries, "file", crawl_time).posts

    def page(response: SourceResponse) -> list[RedditPost | ParseFailure]:
        if refusal := detect_refusal(response):
            raise refusal
        tree = parse_html(response.checked_text)
        if tree.css("shreddit-app, shreddit-post"):
            raise not_posts("is a page of the new Reddit site, which is not read")
        if old_html.is_thread(tree):
            return [with_comments(old_html.thread(tree, "file", crawl_time))]
        return old_html.listing(tree, "file", crawl_time).posts

    return SavedReader[RedditPost](
        lambda value: posts_in(value, crawl_time), feed, page, not_posts, lambda: table_rows(path)
    ).read(path)
