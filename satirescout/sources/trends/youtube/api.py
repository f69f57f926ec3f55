"""One metered call to the Data API, and the list that it answers with."""

from typing import Any
from urllib.parse import urlencode

from pydantic import BaseModel, Field

from satirescout.files.json_values import parse_json
from satirescout.records.fields import OptionalText
from satirescout.sources.exchange import Ask, Refusal
from satirescout.sources.trends.model import Query, Session

KEY = "YOUTUBE_API_KEY"
# Searches have a quota of their own. Every other call used here costs one unit.
SEARCHES = "youtube_searches"
UNITS = "youtube_units"
_BASE = "https://youtube.googleapis.com/youtube/v3/"


class Page(BaseModel):
    kind: str = ""
    items: list[Any] = Field(default_factory=list)
    next_token: OptionalText = Field(default=None, alias="nextPageToken")


async def call(query: Query, session: Session, resource: str, **parameters: str | int | None) -> Page:
    session.spend(SEARCHES if resource == "search" else UNITS)
    given = {name: value for name, value in parameters.items() if value is not None}
    answer = await session.fetch(Ask(f"{_BASE}{resource}?{urlencode({**given, 'key': query.keys[KEY]})}"))
    try:
        page = Page.model_validate(parse_json(answer.body))
    except ValueError:
        page = Page()
    # The API may leave `items` out of an empty list.
    if "items" not in page.model_fields_set and not page.kind.endswith("ListResponse"):
        cause = f"YouTube's answer to `{resource}` is not a list, so the API may have changed"
        raise Refusal("unrecognised", cause, "Update SatireScout, or report this")
    return page
