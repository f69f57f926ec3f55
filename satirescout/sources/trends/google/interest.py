"""Fetch interest over time for each theme's phrase: a cookie, then a token and a series per five phrases."""

import json
import re
from collections.abc import AsyncIterator, Mapping, Sequence
from urllib.parse import quote, urlencode

from satirescout.core.json_values import as_array, dig
from satirescout.sources.exchange import Refusal, SourceRequest
from satirescout.sources.trends.google.phrases import fold
from satirescout.sources.trends.google.responses import SITE, unguarded
from satirescout.sources.trends.google.timeline import read_timeline
from satirescout.sources.trends.model import Query, Session, ThemeSearch, TrendRow
from satirescout.sources.trends.responses import json_in, wrong_format

VISITS = "google_visits"
_WHAT = "Google's list of charts"
_MOST_TERMS = 5
_MINUTES_FROM_UTC = "0"
_COOKIE = re.compile(r"^NID=[!-:<-~]+", re.MULTILINE)


async def gather(query: Query, session: Session) -> AsyncIterator[TrendRow]:
    by_phrase: dict[str, ThemeSearch] = {}
    for theme in query.themes:
        by_phrase.setdefault(fold(theme.phrase), theme)
    themes = [theme for phrase, theme in by_phrase.items() if phrase]
    if not themes:
        session.add_note("no themes to look up on Google Trends")
        return
    if SITE not in session.cookies:
        session.cookies[SITE] = await _visit(session)
    cookie = {"Cookie": session.cookies[SITE]} if session.cookies[SITE] else {}
    for start in range(0, len(themes), _MOST_TERMS):
        try:
            found = await _compare(themes[start : start + _MOST_TERMS], query.region, cookie, session)
        except Refusal as refusal:
            if not start:
                raise
            # Asking on after a refusal would only lengthen a block.
            session.missed("interest in " + ", ".join(theme.name for theme in themes[start:]), refusal)
            return
        for one in found:
            yield one


async def _visit(session: Session) -> str:
    """Fetch the cookie that any visitor is given. Without it the next step often answers 429."""
    session.spend(VISITS)
    try:
        response = await session.fetch(SourceRequest(f"{SITE}/"))
    except Refusal as refusal:
        if refusal.code != "not_found":
            raise
        return ""
    cookie = _COOKIE.search(response.headers.get("set-cookie", ""))
    return cookie[0] if cookie else ""


def _url(path: str, request: object, **parameters: str) -> str:
    parameters |= {"tz": _MINUTES_FROM_UTC, "req": json.dumps(request, separators=(",", ":"))}
    return f"{SITE}/trends/api/{path}?{urlencode(parameters, quote_via=quote, errors='replace')}"


async def _compare(
    themes: Sequence[ThemeSearch], region: str, cookie: Mapping[str, str], session: Session
) -> list[TrendRow]:
    items = [{"keyword": theme.phrase, "time": "today 1-m", "geo": region} for theme in themes]
    comparison = {"comparisonItem": items, "category": 0, "property": ""}
    widgets = await session.fetch(SourceRequest(_url("explore", comparison, hl="en-US"), "POST", cookie))
    request, token = _series_widget(widgets.body)
    try:
        url = _url("widgetdata/multiline", request, token=token)
    except RecursionError:
        raise wrong_format(_WHAT) from None
    series = await session.fetch(SourceRequest(url, headers=cookie))
    return read_timeline(series.body, themes, region)


def _series_widget(body: bytes) -> tuple[object, str]:
    for widget in as_array(dig(json_in(unguarded(body)), "widgets")):
        match widget:
            case {"id": "TIMESERIES", "request": dict(request), "token": str(token)}:
                return request, token
    raise wrong_format(_WHAT)
