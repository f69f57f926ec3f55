"""Read trending music and original sounds from Instagram's Audio API."""

from collections.abc import AsyncIterator
from urllib.parse import quote

from satirescout.core.json_values import as_string, dig
from satirescout.sources.exchange import ParseFailure, readable
from satirescout.sources.trends.instagram.api import call
from satirescout.sources.trends.lookups import Lookups
from satirescout.sources.trends.model import Query, Session, TrendRow
from satirescout.sources.trends.responses import listed
from satirescout.sources.trends.sounds import sound_trend

_LISTS = {"music": "Instagram's trending music", "original_sound": "Instagram's trending original sounds"}


async def gather(query: Query, session: Session) -> AsyncIterator[TrendRow]:
    lookups = Lookups(session)
    for audio_type, what in _LISTS.items():
        with lookups.attempt(what):
            page = await call(query, session, "ig_audio", rows_under="audio", audio_type=audio_type)
            rows = [
                _read(row, rank, query.region, what) for rank, row in enumerate(listed(page.data, what), 1)
            ]
            for row in readable(rows, what):
                yield row
        if lookups.closed:
            break
    lookups.report_refusals()


def _read(row: object, rank: int, region: str, what: str) -> TrendRow:
    given, title = dig(row, "audio_id"), as_string(dig(row, "title"))
    if not title or not (audio_id := str(given) if type(given) is int else as_string(given)):
        return ParseFailure("an Instagram sound has no id or title")
    url = f"https://www.instagram.com/reels/audio/{quote(audio_id, safe='')}/"
    artist = as_string(dig(row, "display_artist"))
    return sound_trend("instagram_reels", region, audio_id, title, artist, url, rank, f"from {what}")
