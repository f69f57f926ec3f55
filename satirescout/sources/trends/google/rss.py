"""The trending feed: the ten newest spikes. Its order is no rank, and its links all lead to itself."""

import re
from collections.abc import AsyncIterator
from dataclasses import replace
from urllib.parse import urlencode

from lxml import etree

from satirescout.sources.exchange import Ask, Broken
from satirescout.sources.trends.google.answers import SITE, empty, unrecognised
from satirescout.sources.trends.google.phrases import LOWER_BOUND, NO_HASHTAGS, phrase_sighting, text_of
from satirescout.sources.trends.model import Query, Session, Sighting

_TRAFFIC = re.compile(r"(\d{1,12})([KM]?)\+?")
_MULTIPLES = {"": 1, "K": 1_000, "M": 1_000_000}


async def gather(query: Query, session: Session) -> AsyncIterator[Sighting | Broken]:
    answer = await session.fetch(Ask(f"{SITE}/trending/rss?{urlencode({'geo': query.region})}"))
    # Not feedparser, which keeps only the last of an item's headlines.
    parser = etree.XMLParser(resolve_entities=False, no_network=True, recover=True)
    try:
        feed = etree.fromstring(answer.body.lstrip(), parser)
    except etree.XMLSyntaxError:
        feed = None
    if feed is None or feed.tag != "rss":
        raise unrecognised("its trending feed")
    items = feed.findall("channel/item")
    if not items:
        raise empty("trending searches")
    for position, item in enumerate(items, 1):
        yield _sighting(item, position, query.region)
    if parser.error_log.filter_from_fatals():
        yield Broken("the trending feed is damaged or cut short, so items may be missing")


def _sighting(item: etree._Element, position: int, region: str) -> Sighting | Broken:
    term = text_of(item.findtext("title"))
    if not term:
        return Broken(f"trending feed item {position} has no title")
    # Any namespace, since the feed has had two.
    traffic = _TRAFFIC.fullmatch(text_of(item.findtext("{*}approx_traffic")).replace(",", ""))
    headlines = item.iterfind("{*}news_item/{*}news_item_title")
    return replace(
        phrase_sighting(term, region),
        volume=int(traffic[1]) * _MULTIPLES[traffic[2]] if traffic else None,
        unit="searches" if traffic else None,
        context="\n".join(text_of(headline.text) for headline in headlines),
        confidence="medium",
        notes=(
            LOWER_BOUND if traffic else "no views_or_posts: Google gave no volume",
            "no growth_7d or source_rank from the feed: it lists the newest searches, with no history",
            NO_HASHTAGS,
        ),
    )
