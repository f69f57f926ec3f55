"""Read trends24.in, a third party's copy of X's trend lists. It gives only names and their order."""

from collections.abc import AsyncIterator
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from urllib.parse import urlsplit

from satirescout.core.json_values import as_string
from satirescout.sources.block_detection import is_html
from satirescout.sources.exchange import ParseFailure, Refusal, SourceRequest, readable
from satirescout.sources.html import parse_html, unnested
from satirescout.sources.trends.model import Query, Session, TrendRow
from satirescout.sources.trends.responses import as_count, no_rows, wrong_format
from satirescout.sources.trends.x.places import PLACES
from satirescout.sources.trends.x.topic import NO_RELATED, topic_trend

_WHAT = "The trend list of trends24"
_NOTES = (
    "views_or_posts and growth_7d are null: trends24, a third party's copy of X's list, gives rank only",
    NO_RELATED,
)
_FRESH = timedelta(days=1)


async def gather(query: Query, session: Session) -> AsyncIterator[TrendRow]:
    url = f"https://trends24.in/{PLACES[query.region].page}/"
    response = await session.fetch(SourceRequest(url))
    if PLACES[query.region].page not in urlsplit(response.url).path:
        cause = f"trends24 leads from its page for {query.region} to another list"
        raise Refusal("not_found", cause, "Choose another region")
    snapshots = parse_html(response.text).css("div.list-container") if is_html(response.body) else None
    if not snapshots:
        raise wrong_format(_WHAT)
    # The page holds a day of snapshots, newest first.
    links = unnested(snapshots[0].css("ol.trend-card__list a.trend-link"))
    if not links:
        raise wrong_format(_WHAT) if snapshots[0].css("li, a") else no_rows(_WHAT)
    names = enumerate((as_string(link.xpath("normalize-space()").get()) for link in links), 1)
    notes = (*_NOTES, *_staleness(snapshots[0].css("h3::attr(data-timestamp)").get(""), query.now))
    for found in readable([_raw_trend(name, rank, query.region, url, notes) for rank, name in names], _WHAT):
        yield found
    if query.hashtags:
        refusal = Refusal("unsupported", "trends24 looks nothing up", "They need X's paid API")
        session.missed("the named hashtags", refusal)


def _staleness(stamp: str, now: datetime) -> list[str]:
    seconds = as_count(stamp.partition(".")[0])
    if seconds is None or seconds >= (now - _FRESH).timestamp():
        return []
    return [f"the newest list on trends24 is an old one, of {datetime.fromtimestamp(seconds, UTC).date()}"]


def _raw_trend(name: str, rank: int, region: str, url: str, notes: tuple[str, ...]) -> TrendRow:
    if not name:
        return ParseFailure("a trend on trends24 has no name")
    return replace(topic_trend(name, region, rank), confidence="low", mirror_url=url, notes=notes)
