"""The outputs of the editorial models, and how they become a judgement."""

import math
from collections.abc import Sequence
from typing import get_args

from satirescout.analysis.satire.prediction import Prediction
from satirescout.records.satire import AbsurdElement, AdaptationValue, SatireType

TYPES: tuple[SatireType, ...] = get_args(SatireType)
ELEMENTS: tuple[AbsurdElement, ...] = get_args(AbsurdElement)
VALUES: tuple[AdaptationValue, ...] = get_args(AdaptationValue)

# Where each field lies among the outputs. All but absurdity estimate the chance of a label.
FIELDS = {
    "absurdity_score": slice(0, 1),
    "satire_type": slice(1, 5),
    "absurd_elements": slice(5, 12),
    "adaptation_value": slice(12, 16),
    "evergreen": slice(16, 17),
}
# Absurdity is fitted in this unit, so that one step size suits the weights of every output.
ABSURDITY_UNIT = 4.0

# The penalty of a typical joke, given back. The curve was chosen on train rows.
_TYPICAL_DOUBT = 0.3
_SECOND_ELEMENT = 0.3
_NO_JOKE = 2.0
_PLAUSIBLE_NEWS = 3.0


def decide(satire_probability: float, outputs: Sequence[float], *, known_joke: bool = False) -> Prediction:
    score = outputs[0] * ABSURDITY_UNIT - (0.0 if known_joke else _doubt(satire_probability))
    absurdity = round(max(1.0, min(10.0, score)), 1)
    has_joke = known_joke or absurdity > (_NO_JOKE if satire_probability >= 0.5 else _PLAUSIBLE_NEWS)
    types, values = outputs[FIELDS["satire_type"]], outputs[FIELDS["adaptation_value"]]
    return Prediction(
        satire_probability=round(satire_probability, 3),
        absurdity_score=absurdity,
        satire_type=TYPES[types.index(max(types))],
        absurd_elements=_elements(outputs[FIELDS["absurd_elements"]]) if has_joke else (),
        adaptation_value=VALUES[values.index(max(values))],
        evergreen=outputs[FIELDS["evergreen"]][0] >= 0.5,
    )


def _doubt(satire_probability: float) -> float:
    """The editorial models saw only satire, so their score loses points as the odds of real news grow."""
    odds_of_news = (1 - satire_probability) / max(satire_probability, 1e-9)
    return math.log1p(math.e * odds_of_news) - _TYPICAL_DOUBT


def _elements(chances: Sequence[float]) -> tuple[AbsurdElement, ...]:
    first, second = sorted(range(len(ELEMENTS)), key=lambda index: -chances[index])[:2]
    chosen = (first, second) if chances[second] >= _SECOND_ELEMENT else (first,)
    return tuple(ELEMENTS[index] for index in sorted(chosen))
