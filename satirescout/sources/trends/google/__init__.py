"""Google Trends: what is searched for now, and daily interest in each theme."""

from satirescout.sources.trends.google import interest, rss, trending_now
from satirescout.sources.trends.google.answers import recognise
from satirescout.sources.trends.model import Allowance, Platform, Route

PLATFORM = Platform(
    name="google",
    chains=(
        (Route("trending_now", trending_now.gather, recognise), Route("rss", rss.gather, recognise)),
        (Route("interest", interest.gather, recognise),),
    ),
    # About eight visits without a cookie in an hour bring a block of half an hour or more.
    allowances={interest.VISITS: Allowance(4, counts_resends=True)},
)
