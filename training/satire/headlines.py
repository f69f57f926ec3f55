"""Load the train headlines, folded, with the publisher's verdict and their editorial labels."""

import csv
import hashlib
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from satirescout.analysis.satire.classifiers.folding import fold
from satirescout.analysis.satire.classifiers.heads import (
    ABSURDITY_MIDDLE,
    ABSURDITY_UNIT,
    CLASSES,
    ELEMENTS,
    HEADS,
    WIDTH,
)
from training.labelled import Row, fold_of, rows
from training.satire.matrices import Array

DETECTION_SETS = ("misra", "outlets", "onion_or_not")
LABELS = Path(__file__).parents[1] / "labels" / "satire.tsv"
_CALIBRATION_FOLDS = 20


@dataclass(frozen=True, slots=True)
class Headline:
    text: str
    satire: bool
    dataset: str
    label: Row
    """Its editorial label, without the fields that were not labelled. Empty for most."""
    is_reference: bool
    """The label is from editorial/satire.train, which defines the scales. The project's own imitate it."""

    @property
    def calibrates(self) -> bool:
        """Neither the encoder nor the linear editorial model is fitted on such a headline."""
        return self.is_reference or fold_of(self.text, _CALIBRATION_FOLDS) == 0


def key_of(folded: str) -> str:
    return hashlib.sha256(folded.encode()).hexdigest()[:12]


def train_headlines() -> list[Headline]:
    published = [
        (fold(row["text"]), row["satire"], name)
        for name in DETECTION_SETS
        for row in rows(f"satire/{name}.train.jsonl.gz")
    ] + [(fold(row["text"]), row["kind"] == "onion", "unfun") for row in unedited("train")]
    own = own_labels()
    reference = {fold(row["text"]): row for row in rows("editorial/satire.train.jsonl")}
    return [
        Headline(text, satire, name, reference.get(text) or own.get(key_of(text), {}), text in reference)
        for text, satire, name in published
    ]


def unedited(split: str) -> list[Row]:
    """The Unfun headlines that stand as they were published."""
    return [row for row in rows(f"satire/unfun.{split}.jsonl.gz") if row["kind"] in ("onion", "real")]


def own_labels() -> dict[str, Row]:
    """The project's model labels, by key, in the shape of the reference labels."""
    lines = (line for line in LABELS.read_text("utf-8").splitlines() if not line.startswith("#"))
    return {
        row.pop("key"): {name: _parsed(name, value) for name, value in row.items() if value != "?"}
        for row in csv.DictReader(lines, delimiter="\t")
    }


def _parsed(name: str, value: str) -> object:
    match name:
        case "absurdity_score":
            return float(value)
        case "absurd_elements":
            return list(value.strip("-"))
        case "evergreen" | "sensitive":
            return value == "1"
        case "lead":
            return None if value == "-" else tuple(map(int, value.split("-")))
    return value


def truth(headlines: list[Headline]) -> Array:
    """A row for each headline, laid out as `HEADS`, with NaN where there is no label."""
    table = np.full((len(headlines), WIDTH), np.nan)
    for row, headline in zip(table, headlines, strict=True):
        labels: Row = headline.label | {"satire": headline.satire}
        for name, value in labels.items():
            if name in CLASSES:
                row[HEADS[name]] = [value == each for each in CLASSES[name]]
            elif name == "absurd_elements":
                row[HEADS[name]] = [each in value for each in ELEMENTS]
            elif name == "absurdity_score":
                row[HEADS[name]] = (value - ABSURDITY_MIDDLE) / ABSURDITY_UNIT
            elif name in HEADS:
                row[HEADS[name]] = value
    return table


def balance(headlines: list[Headline]) -> Array:
    """Weights under which satire and news count the same within each set."""
    sets = Counter(headline.dataset for headline in headlines)
    classes = Counter((headline.dataset, headline.satire) for headline in headlines)
    return np.array([sets[row.dataset] / (2 * classes[row.dataset, row.satire]) for row in headlines])
