"""What an engine predicts for an English headline."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from satirescout.records.safety import SafetyCategory
from satirescout.records.satire import AbsurdElement, AdaptationValue, SatireType

Target = Literal[
    "politicians", "government", "partisans", "war", "justice", "business", "work", "money", "consumers",
    "tech", "media", "celebrity", "entertainment", "sport", "religion", "science", "health", "school",
    "family", "romance", "manners", "ego", "prejudice", "mortality", "animals", "none",
]  # fmt: skip
Setting = Literal[
    "home", "office", "restaurant", "shop", "school", "hospital", "church", "hall", "court", "street",
    "outdoors", "vehicle", "party", "stadium", "studio", "lab", "none",
]  # fmt: skip


class Excerpt(NamedTuple):
    """The parts of a piece that a fitted engine reads."""

    headline: str
    opening: str | None = None


@dataclass(frozen=True, slots=True)
class Ratings:
    satire_probability: float
    absurdity_score: float
    satire_type: SatireType
    absurd_elements: tuple[AbsurdElement, ...]
    adaptation_value: AdaptationValue
    evergreen: bool


@dataclass(frozen=True, slots=True)
class Staging:
    """What the notes are written from. A field is None where the model is not sure enough."""

    device: AbsurdElement | None = None
    targets: dict[str, float] = field(default_factory=dict)
    """The probability of each `Target`."""
    setting: str | None = None
    cast: int | None = None
    """Actors, where 3 is three or more."""
    lead: str | None = None
    """The headline's own words for the character whom a sketch follows."""
    likely_device: AbsurdElement | None = None
    """Less sure than `device`: it only suggests how to play the piece."""


@dataclass(frozen=True, slots=True)
class Prediction:
    """All that a fitted engine makes of a piece, which it rates as a joke however it reads."""

    ratings: Ratings
    staging: Staging
    sensitive_headline: SafetyCategory | None
    sensitive_opening: SafetyCategory | None
