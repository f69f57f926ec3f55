"""Read Google's Trending Now list: every search that spiked in the last week, in one response."""

import json
from collections.abc import AsyncIterator, Iterator
from dataclasses import replace
from urllib.parse import urlencode

from satirescout.core.files import parse_json_sequence
from satirescout.core.json_values import as_array, as_string
from satirescout.sources.exchange import ParseFailure, Refusal, SourceRequest, readable
from satirescout.sources.trends.google.phrases import LOWER_BOUND, NO_HASHTAGS, phrase_trend
from satirescout.sources.trends.google.responses import SITE, unguarded
from satirescout.sources.trends.model import Query, Session, TrendRow
from satirescout.sources.trends.responses import as_count, json_in, no_rows, wrong_format

_CALL = "i0OFE"
_HOURS = 168
_WHAT = "Google's Trending Now list"
_TERM, _NEWS, _GEO, _VOLUME, _SPIKE, _RELATED = 0, 1, 2, 6, 8, 9
_SPIKE_CEILING = 1000


async def gather(query: Query, session: Session) -> AsyncIterator[TrendRow]:
    arguments = json.dumps([None, None, query.region, 0, "en", _HOURS, 1], separators=(",", ":"))
    call = json.dumps([[[_CALL, arguments, None, "generic"]]], separators=(",", ":"))
    headers = {"Content-Type": "application/x-www-form-urlencoded;charset=UTF-8"}
    form = urlencode({"f.req": call}).encode()
    response = await session.fetch(
        SourceRequest(f"{SITE}/_/TrendsUi/data/batchexecute", "POST", headers, form)
    )
    rows = enumerate(_rows(response.body), 1)
    for found in readable([_raw_trend(row, position, query.region) for position, row in rows], _WHAT):
        yield found


def _messages(text: str) -> Iterator[object]:
    """Yield a response's messages. It is one list, or several, each after a line that gives its length."""
    try:
        for chunk in parse_json_sequence(text):
            yield from as_array(chunk)
    except ValueError:
        raise wrong_format(_WHAT) from None


def _rows(body: bytes) -> list[object]:
    for message in _messages(unguarded(body)):
        match message:
            case ["wrb.fr", call, str(payload), *_] if call == _CALL:
                match json_in(payload):
                    case [] | [None] | [_, None | [], *_]:
                        raise no_rows(_WHAT)
                    case [_, list(rows), *_]:
                        return rows
            case ["wrb.fr", _, None, *_] | ["er", *_]:
                cause = "Google Trends answered the Trending Now call with an error"
                raise Refusal("rejected", cause, "Check the region, or try again later")
    raise wrong_format(_WHAT)


def _raw_trend(row: object, position: int, region: str) -> TrendRow:
    if not isinstance(row, list):
        return ParseFailure(f"Trending Now row {position} is not a list")
    cell = dict(enumerate(row)).get
    term, geo = as_string(cell(_TERM)), as_string(cell(_GEO))
    if not term or not geo:
        return ParseFailure(f"Trending Now row {position} has no search term or no region")
    if geo.upper() != region.upper():
        return ParseFailure(f"Trending Now row {position} is for another region than {region}")
    volume, spike = as_count(cell(_VOLUME)), as_count(cell(_SPIKE))
    notes = [
        "no views_or_posts: Google gave no volume" if volume is None else LOWER_BOUND,
        "no growth_7d from Trending Now: its percentage is a spike over the usual level, not a weekly change",
        NO_HASHTAGS,
    ]
    if spike == _SPIKE_CEILING:
        notes.append("spike_percent is at Google's ceiling, so the real spike may be larger")
    headlines = [story[0] for story in as_array(cell(_NEWS)) if isinstance(story, list) and story]
    context = map(as_string, [*as_array(cell(_RELATED)), *headlines])
    return replace(
        phrase_trend(term, region),
        source_rank=position,
        volume=volume,
        unit=None if volume is None else "searches",
        spike_percent=spike,
        context="\n".join(line for line in context if line and line != term),
        confidence="medium",
        notes=tuple(notes),
    )
