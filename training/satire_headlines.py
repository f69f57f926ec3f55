"""The train headlines, folded, and their editorial labels."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

from satirescout.analysis.satire.classifiers.folding import fold
from satirescout.analysis.satire.classifiers.outputs import ABSURDITY_UNIT, ELEMENTS, TYPES, VALUES
from training.labelled import Row, rows

DETECTION_SETS = ("misra", "outlets", "onion_or_not")
LABELS = Path(__file__).parent / "labels" / "satire.tsv"


@dataclass(frozen=True, slots=True)
class Headline:
    text: str
    satire: bool
    dataset: str


def key_of(folded: str) -> str:
    return hashlib.sha256(folded.encode()).hexdigest()[:12]


def train_headlines() -> list[Headline]:
    published = [
        Headline(fold(row["text"]), row["satire"], name)
        for name in DETECTION_SETS
        for row in rows(f"satire/{name}.train.jsonl.gz")
    ]
    return published + [
        Headline(fold(row["text"]), row["kind"] == "onion", "unfun") for row in unedited("train")
    ]


def unedited(split: str) -> list[Row]:
    """The Unfun headlines that stand as they were published."""
    return [row for row in rows(f"satire/unfun.{split}.jsonl.gz") if row["kind"] in ("onion", "real")]


def reference_labels() -> dict[str, Row]:
    """The editorial train set, by folded text."""
    return {fold(row["text"]): row for row in rows("editorial/satire.train.jsonl")}


def own_labels(headlines: list[Headline]) -> dict[str, Row]:
    """The project's own model labels, by folded text. A key finds its text among train headlines only."""
    texts = {key_of(headline.text): headline.text for headline in headlines}
    labels = {}
    for line in LABELS.read_text("utf-8").splitlines():
        if line.startswith("#"):
            continue
        key, absurdity, satire_type, elements, value, evergreen, _sensitive = line.split("\t")
        labels[texts[key]] = {
            "absurdity_score": float(absurdity),
            "satire_type": satire_type,
            "absurd_elements": list(elements.strip("-")),
            "adaptation_value": value,
            "evergreen": evergreen == "1",
        }
    return labels


def targets(label: Row) -> list[float]:
    """In the order of `outputs.FIELDS`."""
    return [
        label["absurdity_score"] / ABSURDITY_UNIT,
        *(float(label["satire_type"] == name) for name in TYPES),
        *(float(name in label["absurd_elements"]) for name in ELEMENTS),
        *(float(label["adaptation_value"] == name) for name in VALUES),
        float(label["evergreen"]),
    ]
