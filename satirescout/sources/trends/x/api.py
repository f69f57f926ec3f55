"""Read a place's trends from X's API v2, then post counts for as many as the paid allowance covers."""

from collections.abc import AsyncIterator
from dataclasses import replace

from satirescout.core.files import json_or_none
from satirescout.core.json_values import as_string, dig
from satirescout.records.raw_trend import RawTrend
from satirescout.sources.exchange import ParseFailure, Refusal, SourceRequest, readable
from satirescout.sources.trends.model import Query, Session, TrendRow
from satirescout.sources.trends.responses import as_count, no_rows, wrong_format
from satirescout.sources.trends.x import counts
from satirescout.sources.trends.x.places import PLACES
from satirescout.sources.trends.x.refusals import NOT_IN_PLAN
from satirescout.sources.trends.x.topic import NO_RELATED, topic_trend

TOKEN = "X_BEARER_TOKEN"
ALLOWANCE = "x_paid"
_WHAT = "X's trend list"


class _AllowanceSpent(Exception):
    """The run's own budget is used up. That is expected, unlike X saying that the account has no credit."""


class _PaidClient:
    def __init__(self, query: Query, session: Session) -> None:
        self._query = query
        self._session = session
        self._has_archive = True

    async def get(self, url: str) -> bytes:
        try:
            self._session.spend(ALLOWANCE)
        except Refusal as refusal:
            raise _AllowanceSpent from refusal
        headers = {"Authorization": f"Bearer {self._query.keys[TOKEN]}"}
        return (await self._session.fetch(SourceRequest(url, headers=headers))).body

    async def count(self, topic: RawTrend) -> RawTrend:
        now = self._query.now
        if self._has_archive:
            try:
                return counts.with_archive_counts(topic, await self.get(counts.archive_url(topic, now)), now)
            except Refusal as refusal:
                if refusal.code not in (NOT_IN_PLAN, "forbidden"):
                    raise
                self._has_archive = False
                self._session.missed("weekly growth from the full archive", refusal)
        return counts.with_recent_counts(topic, await self.get(counts.recent_url(topic)))


async def gather(query: Query, session: Session) -> AsyncIterator[TrendRow]:
    client = _PaidClient(query, session)
    woeid = PLACES[query.region].woeid
    try:
        body = await client.get(
            f"https://api.x.com/2/trends/by/woeid/{woeid}?max_trends=50&trend.fields=trend_name,tweet_count"
        )
    except _AllowanceSpent:
        cause = f"the run's allowance of paid X requests ran out before the trends of {query.region}"
        raise Refusal("quota_spent", cause, "Raise SATIRESCOUT_X_BUDGET") from None
    rows = _read_trends(body, query.region)
    listed = [row for row in rows if isinstance(row, RawTrend)]
    counted = await _count_all(_worth_counting(query, listed), client, session) if listed else {}
    for row in rows:
        yield counted.pop(row.trend_id, row) if isinstance(row, RawTrend) else row
    for topic in counted.values():
        yield topic


def _read_trends(body: bytes, region: str) -> list[TrendRow]:
    envelope = json_or_none(body)
    rows = dig(envelope, "data")
    if envelope == {} or rows == []:
        raise no_rows(_WHAT)
    if not isinstance(rows, list):
        raise wrong_format(_WHAT)
    return readable([_read_trend(row, rank, region) for rank, row in enumerate(rows, 1)], _WHAT)


def _read_trend(row: object, rank: int, region: str) -> TrendRow:
    name = as_string(dig(row, "trend_name"))
    if not name:
        return ParseFailure("a trend on X has no name")
    posts = as_count(dig(row, "tweet_count"))
    notes = (
        "views_or_posts is null: X's trend list gave no count"
        if posts is None
        else "views_or_posts is the count in X's trend list, which does not say what time or place it covers",
        "growth_7d is null: it needs a paid count of posts, and this run got none for this trend",
        NO_RELATED,
    )
    topic = topic_trend(name, region, rank)
    return replace(topic, volume=posts, unit=None if posts is None else "posts", notes=notes)


def _worth_counting(query: Query, listed: list[RawTrend]) -> list[RawTrend]:
    """List the topics to count, each once: the user's hashtags, the themes', then the list from its top."""
    trending = {topic.trend_id: topic for topic in listed}
    themed = [(theme.hashtag, theme.name) for theme in query.themes]
    wanted: dict[str, RawTrend] = {}
    for hashtag, theme in [*((hashtag, None) for hashtag in query.hashtags), *themed]:
        if tag := hashtag.strip().lstrip("#"):
            topic = topic_trend(f"#{tag}", query.region)
            topic = wanted.get(topic.trend_id) or trending.get(topic.trend_id, topic)
            wanted[topic.trend_id] = (
                replace(topic, searched_theme=topic.searched_theme or theme)
                if theme
                else replace(topic, asked_as=tag)
            )
    for topic in listed[: query.limit or None]:
        wanted.setdefault(topic.trend_id, topic)
    return list(wanted.values())


async def _count_all(topics: list[RawTrend], client: _PaidClient, session: Session) -> dict[str, RawTrend]:
    counted: dict[str, RawTrend] = {}
    for done, topic in enumerate(topics):
        try:
            counted[topic.trend_id] = await client.count(topic)
        except _AllowanceSpent:
            left = len(topics) - done
            session.add_note(
                f"The run's allowance of paid X requests ran out: {left} of {len(topics)} not counted"
            )
            break
        except Refusal as refusal:
            # The user's hashtags come first, so any later one is theirs only if this one is.
            named = topic.asked_as is not None
            # Only these two can be about the one topic. Anything else would be paid for again and again.
            if refusal.code not in ("rejected", "empty"):
                session.missed("post counts", refusal, named=named)
                break
            session.missed(f"post counts for {topic.name}", refusal, named=named)
    return counted
