"""Declare X's routes: the paid API's trends and post counts, or else the list that trends24 mirrors."""

from satirescout.sources.trends.model import Allowance, Platform, Route
from satirescout.sources.trends.x import api, refusals, trends24
from satirescout.sources.trends.x.places import PLACES

PLATFORM = Platform(
    "x",
    (
        (
            Route("api", api.gather, refusals.detect_api_refusal, (api.TOKEN,), frozenset(PLACES)),
            Route("trends24", trends24.gather, refusals.detect_mirror_refusal, (), frozenset(PLACES)),
        ),
    ),
    allowances={api.ALLOWANCE: Allowance(most=10)},
)
