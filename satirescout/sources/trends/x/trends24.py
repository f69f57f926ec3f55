"""trends24.in, a third party's copy of X's trend lists. It gives names and their order, and nothing else."""

from collections.abc import AsyncIterator
from dataclasses import replace

from satirescout.sources.exchange import Ask, Broken
from satirescout.sources.html_tree import apart
from satirescout.sources.trends.lenient_json import as_text
from satirescout.sources.trends.model import Query, Session, Sighting
from satirescout.sources.trends.shapes import no_rows, readable, unrecognised
from satirescout.sources.trends.x.places import PLACES
from satirescout.sources.trends.x.topic import NO_RELATED, sight_topic
from satirescout.sources.walls import is_html, parse_html

_WHAT = "The trend list of trends24"
_NOTES = (
    "views_or_posts and growth_7d are null: trends24, a third party's copy of X's list, gives rank only",
    NO_RELATED,
)


async def gather(query: Query, session: Session) -> AsyncIterator[Sighting | Broken]:
    url = f"https://trends24.in/{PLACES[query.region].page}/"
    body = (await session.fetch(Ask(url))).body
    snapshots = parse_html(body).css("div.list-container") if is_html(body) else None
    if not snapshots:
        raise unrecognised(_WHAT)
    # The page holds a day of snapshots, newest first.
    links = apart(snapshots[0].css("ol.trend-card__list a.trend-link"))
    if not links:
        raise unrecognised(_WHAT) if snapshots[0].css("li, a") else no_rows(_WHAT)
    names = enumerate((as_text(link.xpath("normalize-space()").get()) for link in links), 1)
    for found in readable([_sighting(name, rank, query.region, url) for rank, name in names], _WHAT):
        yield found


def _sighting(name: str, rank: int, region: str, url: str) -> Sighting | Broken:
    if not name:
        return Broken("a trend on trends24 has no name")
    return replace(sight_topic(name, region, rank), confidence="low", mirror_url=url, notes=_NOTES)
