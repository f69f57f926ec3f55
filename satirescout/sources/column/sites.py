"""List the advice columns that are known by name, with what their terms allow."""

from typing import NamedTuple

from satirescout.sources.story_rows import platform_of


class Column(NamedTuple):
    key: str
    name: str
    feed: str
    excerpts_only: bool = True


COLUMNS = {
    column.key: column
    for column in (
        # Its author allows about a paragraph and a link.
        Column("askamanager", "Ask a Manager", "https://www.askamanager.org/feed"),
        # Quotations with a link and credit, never whole posts.
        Column("captainawkward", "Captain Awkward", "https://captainawkward.com/feed/"),
        # No terms were found, so it is read only when named.
        Column("notalwaysright", "Not Always Right", "https://notalwaysright.com/feed/"),
    )
}
DEFAULT_COLUMNS = ("askamanager", "captainawkward")


def column_for(link: str) -> Column:
    """Find the column that a link is on, so that its terms hold by any route. Another site goes by its host."""
    host = platform_of(link)
    for column in COLUMNS.values():
        if f".{host}".endswith(f".{platform_of(column.feed)}"):
            return column
    return Column(host, host, link, excerpts_only=False)
