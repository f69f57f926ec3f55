"""Read the 100 most popular tracks of TikTok's Commercial Music Library."""

from collections.abc import AsyncIterator
from urllib.parse import quote, urlencode

from satirescout.core.json_values import as_string, dig
from satirescout.sources.exchange import ParseFailure, SourceRequest, readable
from satirescout.sources.trends.model import Query, Session, TrendRow
from satirescout.sources.trends.responses import as_count, listed
from satirescout.sources.trends.sounds import sound_trend

KEYS = TOKEN, BUSINESS_ID = ("TIKTOK_ACCOUNT_TOKEN", "TIKTOK_BUSINESS_ID")
_URL = "https://business-api.tiktok.com/open_api/v1.3/discovery/cml/trending_list/"
_WHAT = "TikTok's music chart"
_NOTE = "from TikTok's Commercial Music Library, which lists only tracks cleared for business use on TikTok"


async def gather(query: Query, session: Session) -> AsyncIterator[TrendRow]:
    parameters = {
        "business_id": query.keys[BUSINESS_ID],
        "country_code": query.region,
        "genre": "ALL",
        "date_range": "7DAY",
    }
    request = SourceRequest(f"{_URL}?{urlencode(parameters)}", headers={"Access-Token": query.keys[TOKEN]})
    rows = listed(dig((await session.fetch(request)).json, "data", "list"), _WHAT)
    for found in readable([_read(row, place, query.region) for place, row in enumerate(rows, 1)], _WHAT):
        yield found


def _read(row: object, place: int, region: str) -> TrendRow:
    given, title = dig(row, "commercial_music_id"), as_string(dig(row, "commercial_music_name"))
    if not title or not (track_id := str(given) if type(given) is int else as_string(given)):
        return ParseFailure("a TikTok track has no id or name")
    # A sound's page goes by the id of the clip that videos use.
    clip_id = as_string(dig(row, "full_duration_song_clip", "song_clip_id")) or track_id
    url = f"https://www.tiktok.com/music/sound-{quote(clip_id, safe='')}"
    rank = as_count(dig(row, "rank_position")) or place
    return sound_trend("tiktok", region, track_id, title, as_string(dig(row, "artist")), url, rank, _NOTE)
