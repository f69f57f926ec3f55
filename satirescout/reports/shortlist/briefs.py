"""Read a team's standing briefs, and rank the stories that fit a brief."""

from collections.abc import Callable
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, model_validator

from satirescout.analysis.analysers import is_story
from satirescout.core.config import Config
from satirescout.library.library import Library
from satirescout.library.search.filters import LONGEST_QUERY, Search
from satirescout.reports.shortlist.clusters import StoryCluster, cluster_stories
from satirescout.reports.shortlist.entries import Entry, RankedStory, Ranker

_CANDIDATES_EACH, _FEWEST_CANDIDATES = 3, 30
# A search may end in faint matches, but a list of stories to film should not.
_LEAST_SHARE, _FAINT, _CLEAR = 0.65, 0.45, 0.65
# The best fit is worth this many points of score.
_FIT_POINTS = 150
# A theme is named for short drama, and true stories put it in other words.
_THEME_BRIEFS = {
    "billionaire_romance": "dating a secretly rich millionaire",
    "strong_female_lead": "a woman stands up for herself and leaves",
}

Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=LONGEST_QUERY)]


class Brief(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    text: Text
    name: Text | None = None
    top: int = Field(3, ge=1, le=50)

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, value: Any) -> Any:
        return {"text": value} if isinstance(value, str) else value


class Section(BaseModel):
    """A standing brief's part of the morning page."""

    brief: Brief
    entries: list[Entry]
    listed_above: list[str]
    """The ids of stories that fit it too, and that the page has already shown."""


def standing_briefs(config: Config) -> list[Brief]:
    return config.file.table("briefs", list[Brief], [])


def theme_brief(theme: str) -> str:
    return _THEME_BRIEFS.get(theme, theme.replace("_", " "))


def fitting(
    library: Library,
    ranker: Ranker,
    text: str,
    top: int,
    is_repeat: Callable[[StoryCluster], bool] = lambda cluster: False,
) -> list[RankedStory]:
    """Rank the listable stories that fit, by fit and score together. Some more than `top` are returned."""
    results = library.search.find(Search(text, only_listable=True))
    best = max(results.relevance.values(), default=1)
    fit = {
        number: relevance / best
        for number, relevance in results.relevance.items()
        if number in results.with_every_word or relevance >= min(_CLEAR, max(_FAINT, _LEAST_SHARE * best))
    }
    spent, count = library.marks.used_or_rejected(), max(_FEWEST_CANDIDATES, _CANDIDATES_EACH * top)
    while True:
        found = library.stories.with_numbers(list(fit)[:count])
        stories = [each for each in found + library.stories.relatives(found) if is_story(each.story)]
        clusters = [
            each
            for each in cluster_stories(stories, spent)
            if not (each.is_spent or each.is_held) and any(member.number in fit for member in each.members)
        ]
        if count >= len(fit) or sum(not is_repeat(each) for each in clusters) >= 2 * top:
            break
        count *= 4

    def order(ranked: RankedStory) -> tuple[bool, float]:
        share = max(fit.get(member.number, 0) for member in ranked.cluster.members)
        return is_repeat(ranked.cluster), -(_FIT_POINTS * share + ranked.score)

    return sorted(ranker.rank_all(clusters), key=order)
