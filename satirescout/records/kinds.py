"""Register every kind of record, from its name to its model."""

from satirescout.records.reddit import RedditPost
from satirescout.records.satire import SatirePiece
from satirescout.records.story import Story
from satirescout.records.story_record import StoryRecord
from satirescout.records.trend import Trend

AnyRecord = Story | Trend

KINDS: dict[str, type[Story] | type[Trend]] = {
    "reddit": RedditPost,
    "story": StoryRecord,
    "satire": SatirePiece,
    "trend": Trend,
}


def story_kinds() -> dict[str, type[Story]]:
    return {name: model for name, model in KINDS.items() if issubclass(model, Story)}


def kind_named(word: str) -> str | None:
    """Find a kind by its name or its plural, since the spider `trends` writes records of kind `trend`."""
    word = word.strip().lower()
    return next(
        (name for name in (word, word.removesuffix("s"), word.removesuffix("ies") + "y") if name in KINDS),
        None,
    )
