"""Name the outputs of the headline models, and where each lies in a row of scores."""

from itertools import accumulate, pairwise
from typing import get_args

from satirescout.analysis.satire.prediction import Setting, Target
from satirescout.records.safety import SafetyCategory
from satirescout.records.satire import AbsurdElement, AdaptationValue, SatireType

CLASSES: dict[str, tuple[str, ...]] = {
    "satire_type": get_args(SatireType),
    "adaptation_value": get_args(AdaptationValue),
    "category": get_args(SafetyCategory),
    "target": get_args(Target),
    "setting": get_args(Setting),
    "cast": ("0", "1", "2", "3"),
}
"""The heads that choose one class. The others are yes or no, except for the score of absurdity."""

ELEMENTS: tuple[AbsurdElement, ...] = get_args(AbsurdElement)

_WIDTHS = {
    "satire": 1,
    "absurdity_score": 1,
    "absurd_elements": len(ELEMENTS),
    "evergreen": 1,
    "sensitive": 1,
} | {name: len(classes) for name, classes in CLASSES.items()}
WIDTH = sum(_WIDTHS.values())
HEADS = {
    name: slice(*span)
    for name, span in zip(_WIDTHS, pairwise(accumulate(_WIDTHS.values(), initial=0)), strict=True)
}

# Absurdity is fitted as (score - middle) / unit, which is about as large as the other outputs.
ABSURDITY_MIDDLE, ABSURDITY_UNIT = 5.0, 2.0
