"""Call the Instagram Graph API, and return a page of its list."""

from typing import NamedTuple
from urllib.parse import urlencode

from satirescout.core.json_values import as_string, dig
from satirescout.sources.exchange import SourceRequest
from satirescout.sources.trends.model import Query, Session
from satirescout.sources.trends.responses import wrong_format

TOKEN = "INSTAGRAM_ACCESS_TOKEN"
USER_ID = "INSTAGRAM_USER_ID"
HASHTAGS = "instagram_hashtags"
_BASE = "https://graph.facebook.com/v25.0/"


class Page(NamedTuple):
    data: list[object]
    after: str | None


async def call(
    query: Query, session: Session, path: str, *, rows_under: str = "data", **parameters: str | int | None
) -> Page:
    given = {name: value for name, value in parameters.items() if value is not None}
    search = urlencode({"user_id": query.keys[USER_ID], **given, "access_token": query.keys[TOKEN]})
    response = await session.fetch(SourceRequest(f"{_BASE}{path}?{search}"))
    page = response.json
    if not isinstance(rows := dig(page, rows_under), list):
        raise wrong_format("Instagram's answer")
    # `paging.next` is not read: it holds the access token, and an address of the answer's choosing.
    return Page(rows, as_string(dig(page, "paging", "cursors", "after")) or None)
