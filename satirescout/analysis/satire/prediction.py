"""What a fitted engine says of an English headline."""

from dataclasses import dataclass
from typing import Protocol

from satirescout.records.satire import AbsurdElement, AdaptationValue, Engine, SatireType


@dataclass(frozen=True, slots=True)
class Prediction:
    satire_probability: float
    absurdity_score: float
    satire_type: SatireType
    absurd_elements: tuple[AbsurdElement, ...]
    adaptation_value: AdaptationValue
    evergreen: bool


class Classifier(Protocol):
    @property
    def name(self) -> Engine: ...

    def judge(self, headline: str, *, known_joke: bool = False) -> Prediction:
        """`known_joke` rates the text as a joke however it reads. It leaves `satire_probability` alone."""
