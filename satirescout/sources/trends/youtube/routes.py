"""Page through YouTube's popular charts, and its searches by theme and by channel."""

from collections.abc import AsyncIterator, Collection
from dataclasses import replace
from datetime import UTC, timedelta

from satirescout.records.raw_trend import RawTrend
from satirescout.sources.exchange import ParseFailure, Refusal, readable
from satirescout.sources.trends.lookups import Lookups
from satirescout.sources.trends.model import Query, Session, TrendRow
from satirescout.sources.trends.youtube.api import Page, call
from satirescout.sources.trends.youtube.channels import channel_id
from satirescout.sources.trends.youtube.videos import VIDEO_ID, read_video

# The chart with no category holds almost no Shorts.
_CATEGORIES = {1: "Film & Animation", 23: "Comedy", 24: "Entertainment"}
_WHAT = "YouTube's list of videos"
_PAGE_SIZE = 50
# Long enough for a video to be seen again a week later, which growth needs.
_SEARCH_DAYS = 30
# Each page takes one of the day's 100 searches.
_MOST_SEARCH_PAGES = 4

Pages = AsyncIterator[list[TrendRow]]


async def gather_chart(query: Query, session: Session) -> AsyncIterator[TrendRow]:
    if query.channels:
        session.add_note("The YouTube charts are left out, because channels were named")
        return
    charts = {f"the {name} chart": _chart(category, query, session) for category, name in _CATEGORIES.items()}
    async for row in _in_turns(charts, query.limit, session):
        yield row


async def gather_search(query: Query, session: Session) -> AsyncIterator[TrendRow]:
    searches: dict[str, Pages] = {}
    fetched: set[str] = set()
    for channel in query.channels:
        part = f"the channel {channel!r}"
        searches[part] = _search(part, query, session, fetched, channel=channel)
    named = set(searches)
    for theme in query.themes:
        part = f"the theme search {theme.phrase!r}"
        searches[part] = _search(part, query, session, fetched, phrase=theme.phrase)
    if not searches:
        session.add_note("YouTube was not searched, because no theme or channel was named")
    async for row in _in_turns(searches, query.limit, session, named):
        yield row


async def _in_turns(
    lists: dict[str, Pages], limit: int, session: Session, named: Collection[str] = ()
) -> AsyncIterator[TrendRow]:
    """Read the lists round-robin, a page each, while fewer than `limit` videos are in hand."""
    lookups, seen = Lookups(session), set[str]()
    while lists and not (limit and len(seen) >= limit):
        going_on = {}
        for part, pages in lists.items():
            if lookups.closed:
                break
            rows = None
            with lookups.attempt(part, named=part in named):
                rows = await anext(pages, None)
            if rows is not None:
                going_on[part] = pages
            for row in rows or ():
                if isinstance(row, ParseFailure):
                    yield row
                elif row.item not in seen:
                    seen.add(row.item)
                    yield row
        lists = going_on
    lookups.report_refusals()


async def _videos(query: Query, session: Session, **which: str | int | None) -> Page:
    # With `maxHeight`, the player comes in the video's own shape.
    parts = "snippet,statistics,contentDetails,player"
    return await call(query, session, "videos", part=parts, maxHeight=720, **which)


async def _chart(category: int, query: Query, session: Session) -> Pages:
    token, used, position = None, set[str | None](), 0
    charted: set[str] = set()
    while token not in used:
        used.add(token)
        page = await _videos(
            query,
            session,
            chart="mostPopular",
            regionCode=query.region,
            videoCategoryId=category,
            maxResults=_PAGE_SIZE,
            pageToken=token,
        )
        if not page.items:
            if position:
                return
            cause = f"YouTube's {_CATEGORIES[category]} chart for {query.region} is empty"
            raise Refusal("empty", cause, "Try again later, or choose another region")
        rows = [read_video(row, query.region, rank) for rank, row in enumerate(page.items, position + 1)]
        ids = {row.item for row in readable(rows, _WHAT) if isinstance(row, RawTrend)}
        # New tokens for the same videos would go on until the day's quota is spent.
        if ids <= charted:
            return
        charted |= ids
        yield rows
        position += len(page.items)
        token = page.next_token


async def _search(
    part: str,
    query: Query,
    session: Session,
    fetched: set[str],
    *,
    phrase: str | None = None,
    channel: str | None = None,
) -> Pages:
    owner = None if channel is None else await channel_id(channel, query, session)
    since = query.now.astimezone(UTC).date() - timedelta(days=_SEARCH_DAYS)
    token = None
    for _ in range(_MOST_SEARCH_PAGES):
        page = await call(
            query,
            session,
            "search",
            part="snippet",
            type="video",
            q=phrase,
            channelId=owner,
            videoDuration="short",
            order="viewCount",
            publishedAfter=f"{since}T00:00:00Z",
            regionCode=query.region,
            maxResults=_PAGE_SIZE,
            pageToken=token,
        )
        if not page.items:
            cause = f"YouTube has no short video of the last {_SEARCH_DAYS} days for {part}"
            if token is None and channel:
                # An id that YouTube does not know gets the same answer as a quiet channel.
                raise Refusal("empty", cause, "Check the channel")
            if token is None:
                session.add_note(cause)
            return
        rows = await _with_counts(page, query, session, fetched)
        yield [replace(row, asked_as=channel) if isinstance(row, RawTrend) else row for row in rows]
        if page.next_token in (None, token):
            return
        token = page.next_token
    session.add_note(f"To save YouTube quota, {part} stopped after {_MOST_SEARCH_PAGES} pages")


async def _with_counts(results: Page, query: Query, session: Session, fetched: set[str]) -> list[TrendRow]:
    """Fetch the counts, lengths and descriptions that search results lack, except for videos in `fetched`."""
    ids: list[str] = []
    rows: list[TrendRow] = []
    for result in results.items:
        match result:
            case {"id": {"videoId": str(video_id)}} if VIDEO_ID.fullmatch(video_id):
                ids.append(video_id)
            case _:
                rows.append(ParseFailure("a YouTube search result has no video id"))
    if wanted := [video_id for video_id in dict.fromkeys(ids) if video_id not in fetched]:
        page = await _videos(query, session, id=",".join(wanted))
        if not page.items and fetched.isdisjoint(ids):
            raise Refusal(
                "empty", "YouTube knows none of the videos that its search found", "Try again later"
            )
        fetched.update(wanted)
        rows += readable([read_video(row, query.region) for row in page.items], _WHAT)
    return rows if ids else readable(rows, _WHAT)
