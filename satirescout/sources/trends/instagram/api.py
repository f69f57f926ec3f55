"""One call to the Graph API, and the list that it answers with."""

from typing import Any
from urllib.parse import urlencode

from pydantic import BaseModel

from satirescout.files.json_values import parse_json
from satirescout.records.fields import OptionalText
from satirescout.sources.exchange import Ask, Refusal
from satirescout.sources.trends.model import Query, Session

TOKEN = "INSTAGRAM_ACCESS_TOKEN"
USER_ID = "INSTAGRAM_USER_ID"
HASHTAGS = "instagram_hashtags"
_BASE = "https://graph.facebook.com/v25.0/"


class _Cursors(BaseModel):
    after: OptionalText = None


class _Paging(BaseModel):
    """`next` is not read: it holds the access token, and an address of the answer's choosing."""

    cursors: _Cursors = _Cursors()


class Page(BaseModel):
    data: list[Any]
    paging: _Paging = _Paging()


async def call(query: Query, session: Session, path: str, **parameters: str | int | None) -> Page:
    given = {name: value for name, value in parameters.items() if value is not None}
    search = urlencode({"user_id": query.keys[USER_ID], **given, "access_token": query.keys[TOKEN]})
    answer = await session.fetch(Ask(f"{_BASE}{path}?{search}"))
    try:
        return Page.model_validate(parse_json(answer.body))
    except ValueError:
        raise unrecognised("answer is not a list") from None


def unrecognised(fault: str) -> Refusal:
    cause = f"Instagram's {fault}, so the API may have changed"
    return Refusal("unrecognised", cause, "Update SatireScout, or report this")
