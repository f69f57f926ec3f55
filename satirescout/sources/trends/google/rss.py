"""Read Google's trending feed of the ten newest spikes. Its order is no rank, and its links lead to itself."""

import re
from collections.abc import AsyncIterator
from dataclasses import replace
from urllib.parse import urlencode

from lxml import etree

from satirescout.core.json_values import as_string
from satirescout.sources.exchange import ParseFailure, Refusal, SourceRequest, readable
from satirescout.sources.feeds import entry_elements, feed_xml
from satirescout.sources.trends.google.phrases import LOWER_BOUND, NO_HASHTAGS, phrase_trend
from satirescout.sources.trends.google.responses import SITE
from satirescout.sources.trends.model import Query, Session, TrendRow
from satirescout.sources.trends.responses import no_rows

_WHAT = "Google's trending feed"
_TRAFFIC = re.compile(r"(\d{1,12})([KM]?)\+?")
_MULTIPLES = {"": 1, "K": 1_000, "M": 1_000_000}


async def gather(query: Query, session: Session) -> AsyncIterator[TrendRow]:
    response = await session.fetch(SourceRequest(f"{SITE}/trending/rss?{urlencode({'geo': query.region})}"))
    # Not feedparser, which keeps only the last of an item's headlines.
    feed = feed_xml(response.text)
    if not (items := entry_elements(feed)):
        raise no_rows(_WHAT)
    for found in readable(
        [_raw_trend(item, place, query.region) for place, item in enumerate(items, 1)], _WHAT
    ):
        yield found
    if feed.truncated:
        raise Refusal("cut_off", f"{_WHAT} breaks off midway; its whole items are kept", "Try again later")


def _texts(item: etree._Element, name: str) -> list[str]:
    """Read an element's texts under any prefix or namespace, since the feed has had two."""
    return [as_string(each.text) for each in item.iter("*") if each.tag.endswith((f":{name}", f"}}{name}"))]


def _raw_trend(item: etree._Element | None, position: int, region: str) -> TrendRow:
    if item is None or not (term := as_string(item.findtext("title"))):
        return ParseFailure(f"trending feed item {position} is malformed or has no title")
    traffic = _TRAFFIC.fullmatch(" ".join(_texts(item, "approx_traffic")).replace(",", ""))
    return replace(
        phrase_trend(term, region),
        volume=int(traffic[1]) * _MULTIPLES[traffic[2]] if traffic else None,
        unit="searches" if traffic else None,
        context="\n".join(_texts(item, "news_item_title")),
        confidence="medium",
        notes=(
            LOWER_BOUND if traffic else "no views_or_posts: Google gave no volume",
            "no growth_7d or source_rank from the feed: it lists the newest searches, with no history",
            NO_HASHTAGS,
        ),
    )
