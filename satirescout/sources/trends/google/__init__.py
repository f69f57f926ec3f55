"""Declare Google Trends' routes: trending searches, and daily interest in each theme."""

from satirescout.sources.trends.google import interest, rss, trending_now
from satirescout.sources.trends.google.responses import detect_refusal
from satirescout.sources.trends.model import Allowance, Platform, Route

PLATFORM = Platform(
    name="google",
    chains=(
        (
            Route("trending_now", trending_now.gather, detect_refusal),
            Route("rss", rss.gather, detect_refusal),
        ),
        (Route("interest", interest.gather, detect_refusal),),
    ),
    # About eight visits without a cookie in an hour bring a block of half an hour or more.
    allowances={interest.VISITS: Allowance(4, days=1 / 24, counts_resends=True)},
)
