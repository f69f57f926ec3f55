"""A story's score for adaptation: its parts, each from 0 to 1, and their weights."""

from typing import NamedTuple, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from satirescout.analysis.story_value import story_value
from satirescout.records import SatirePiece
from satirescout.records.post import Post

# The best sketches should stand beside the best stories, and a list below any story.
_SKETCH_VALUES = {"A": 0.5, "B": 0.38, "C": 0.25, "D": 0.1, None: 0.1}
_NO_BODY = 0.04
_DAY = 86_400


class Weights(BaseModel):
    """A post is scored on the first three, a satire piece on the fourth, and both on the last two."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    story_value: float = Field(0.58, ge=0)
    drama: float = Field(0.12, ge=0)
    hook: float = Field(0.05, ge=0)
    sketch_value: float = Field(0.75, ge=0)
    freshness: float = Field(0.18, ge=0)
    rising_theme: float = Field(0.07, ge=0)
    half_life_days: float = Field(7, gt=0)
    taste: float = Field(1, ge=0, le=3)
    """How strongly the team's marks move a score. It is no part of the sum, and 0 turns it off."""

    @property
    def full_marks(self) -> float:
        own = max(self.story_value + self.drama + self.hook, self.sketch_value)
        return own + self.freshness + self.rising_theme

    @model_validator(mode="after")
    def _something_counts(self) -> Self:
        if not self.full_marks:
            raise ValueError("at least one weight must be above 0")
        return self


class RankingFeatures(NamedTuple):
    """The parts that do not change with time. Those that do not apply to a kind are 0."""

    story_value: float = 0
    drama: float = 0
    hook: float = 0
    sketch_value: float = 0


def piece_features(piece: SatirePiece) -> RankingFeatures:
    value = _SKETCH_VALUES[piece.adaptation_value] + (piece.absurdity_score or 0) / 100
    return RankingFeatures(sketch_value=value - _NO_BODY * (piece.body is None))


def post_features(story: Post) -> RankingFeatures:
    drama = story.drama
    # The fast engine's estimate only orders stories until the model has read them.
    value = (((drama and drama.story_value) or story_value(story)) - 1) / 4
    return (
        RankingFeatures(value, drama.drama_score / 100, drama.hook_strength / 10)
        if drama
        else RankingFeatures(value)
    )


def freshness(age_seconds: float | None, weights: Weights) -> float:
    """1 when new, a half after `half_life_days`, and 0 when undated."""
    return 0 if age_seconds is None else 1 / (1 + max(0, age_seconds) / (weights.half_life_days * _DAY))


def score(features: RankingFeatures, fresh: float, has_rising_theme: bool, weights: Weights) -> float:
    """Compute the ranking score, from 0 to 100."""
    lasting = sum(part * getattr(weights, name) for name, part in features._asdict().items())
    total = lasting + fresh * weights.freshness + has_rising_theme * weights.rising_theme
    return round(100 * total / weights.full_marks, 2)
