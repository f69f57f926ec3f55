"""Resolve a channel as a user writes it (an id, an @handle or an address) to its id."""

import re
from urllib.parse import unquote

from satirescout.sources.exchange import Refusal
from satirescout.sources.trends.model import Query, Session
from satirescout.sources.trends.responses import wrong_format
from satirescout.sources.trends.youtube.api import call

_ID = re.compile(r"UC[A-Za-z0-9_-]{22}")
_HANDLE = re.compile(r"@?[^\s/@:?#\ud800-\udfff]{1,100}")
_ADDRESS = re.compile(
    r"(?:https?://)?(?:www\.|m\.)?youtube\.com/(channel/|user/|(?=@|%40))([^/?#]+)(?:[/?#].*)?", re.IGNORECASE
)
_ADVICE = "Give the channel's @handle, or its id, which starts with UC"


async def channel_id(channel: str, query: Query, session: Session) -> str:
    address = _ADDRESS.fullmatch(channel.strip())
    kind, name = (address[1].lower(), unquote(address[2])) if address else ("", channel.strip())
    if _ID.fullmatch(name):
        return name
    if kind == "channel/" or not _HANDLE.fullmatch(name):
        raise Refusal("bad_channel", f"{channel!r} is not a channel that YouTube can look up", _ADVICE)
    lookup = "forUsername" if kind == "user/" else "forHandle"
    page = await call(query, session, "channels", part="id", **{lookup: name})
    match page.items:
        case []:
            raise Refusal("not_found", f"YouTube has no channel {channel!r}", _ADVICE)
        case [{"id": str(found)}, *_] if _ID.fullmatch(found):
            return found
    raise wrong_format("YouTube's answer to `channels`")
