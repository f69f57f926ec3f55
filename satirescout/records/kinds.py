"""Register every kind of record, from its name to its model."""

from satirescout.records.reddit import RedditPost
from satirescout.records.satire import SatirePiece
from satirescout.records.story import Story
from satirescout.records.trend import Trend

AnyRecord = Story | Trend

KINDS: dict[str, type[Story] | type[Trend]] = {"reddit": RedditPost, "satire": SatirePiece, "trend": Trend}


def story_kinds() -> dict[str, type[Story]]:
    return {name: model for name, model in KINDS.items() if issubclass(model, Story)}
