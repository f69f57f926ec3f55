"""Declare Pinterest's routes to growing search phrases: its API, or else its trends site."""

from satirescout.sources.trends.model import Platform, Route
from satirescout.sources.trends.pinterest import api, site
from satirescout.sources.trends.pinterest.keywords import MARKETS

PLATFORM = Platform(
    name="pinterest",
    chains=(
        (
            Route("api", api.gather, api.detect_refusal, keys=(api.TOKEN,), regions=frozenset(MARKETS)),
            Route("site", site.gather, site.detect_refusal),
        ),
    ),
)
