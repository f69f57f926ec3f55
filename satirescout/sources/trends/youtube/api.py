"""Call the YouTube Data API within its quota, and return a page of its list."""

from typing import NamedTuple
from urllib.parse import urlencode

from satirescout.core.json_values import as_array, as_string, dig
from satirescout.sources.exchange import SourceRequest
from satirescout.sources.trends.model import Query, Session
from satirescout.sources.trends.responses import has_other_list, wrong_format

KEY = "YOUTUBE_API_KEY"
# Searches have a quota of their own. Every other call used here costs one unit.
SEARCHES = "youtube_searches"
UNITS = "youtube_units"
_BASE = "https://youtube.googleapis.com/youtube/v3/"


class Page(NamedTuple):
    items: list[object]
    next_token: str | None


async def call(query: Query, session: Session, resource: str, **parameters: str | int | None) -> Page:
    session.spend(SEARCHES if resource == "search" else UNITS)
    given = {name: value for name, value in parameters.items() if value is not None}
    response = await session.fetch(
        SourceRequest(f"{_BASE}{resource}?{urlencode({**given, 'key': query.keys[KEY]})}")
    )
    page = response.json
    items = dig(page, "items")
    # The API may leave `items` out of an empty list.
    left_out = (
        items is None and as_string(dig(page, "kind")).endswith("ListResponse") and not has_other_list(page)
    )
    if not isinstance(items, list) and not left_out:
        raise wrong_format(f"YouTube's answer to `{resource}`")
    return Page(as_array(items), as_string(dig(page, "nextPageToken")) or None)
