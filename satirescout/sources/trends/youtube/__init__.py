"""Declare YouTube's routes. All use the Data API, as its robots.txt bans every keyless one."""

from satirescout.sources.trends.model import Allowance, Platform, Route
from satirescout.sources.trends.youtube.api import KEY, SEARCHES, UNITS
from satirescout.sources.trends.youtube.refusals import detect_refusal
from satirescout.sources.trends.youtube.routes import gather_chart, gather_search

PLATFORM = Platform(
    "youtube",
    chains=(
        (Route("chart", gather_chart, detect_refusal, keys=(KEY,)),),
        (Route("search", gather_search, detect_refusal, keys=(KEY,)),),
    ),
    allowances={
        SEARCHES: Allowance(100, days=1, counts_resends=True),
        UNITS: Allowance(10_000, days=1, counts_resends=True),
    },
)
