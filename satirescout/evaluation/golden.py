"""Measure a satire engine's agreement with a golden set."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from statistics import fmean

from pydantic import BaseModel, Field, TypeAdapter

from satirescout.analysis.satire.engine import Subject
from satirescout.core.errors import UsageError
from satirescout.core.files import BadRow, InputFileError
from satirescout.evaluation.foreign_record import TITLE_FIELDS, ForeignRecord, read_records
from satirescout.evaluation.intervals import bootstrap, wilson
from satirescout.evaluation.references import read_labels
from satirescout.records import SatireAnalysis
from satirescout.records.fields import OptionalText, Text
from satirescout.records.satire import AbsurdElement, AdaptationValue, SatireType
from satirescout.rubrics.satire.points import (
    MISTAKEN_POINTS,
    absurdity_points,
    adaptation_points,
    grades_apart,
    score_gap,
)


class Labelled(BaseModel):
    headline: Text
    body: OptionalText = None
    is_satire: bool = True
    satire_type: SatireType | None = None
    absurdity_score: float | None = Field(default=None, ge=1, le=10)
    absurd_elements: list[AbsurdElement] | None = None
    adaptation_value: AdaptationValue | None = None
    made_up: bool = False

    @property
    def subject(self) -> Subject:
        return Subject(self.headline, self.body, on_satire_site=self.is_satire)


@dataclass(frozen=True, slots=True)
class GoldenSet:
    name: str
    rows: list[Labelled]


class Measure(BaseModel):
    value: float
    rows: int
    interval: tuple[float, float]


class Agreement(BaseModel):
    engine: str
    dataset: str
    made_up: bool
    rows: int
    answered: int
    """Rows that this engine itself analysed. Those that its fallback took are not measured."""
    measures: dict[str, Measure]


def bundled_sets() -> list[GoldenSet]:
    folder, read = files("satirescout.evaluation") / "data", TypeAdapter(list[Labelled]).validate_json
    names = ("train_dataset", "test_dataset")
    return [GoldenSet(name, read((folder / f"{name}.json").read_bytes())) for name in names]


def read_golden(path: Path) -> GoldenSet:
    """Read a golden set's labels as a reference's are read. Records of other kinds are left out."""
    rows = []
    try:
        for row in read_records(path, TITLE_FIELDS["satire"], held=True):
            if isinstance(row, BadRow):
                raise ValueError(row.cause)
            if (record := ForeignRecord(row.fields)).kind in (None, "satire"):
                rows.append(_labelled(record))
    except InputFileError as problem:
        raise UsageError(str(problem)) from None
    except ValueError as error:
        raise UsageError(f"{path}, row {row.number}: {error}") from None
    if not any(each.satire_type or each.absurdity_score or each.adaptation_value for each in rows):
        raise UsageError(f"{path} holds no satire labels; make some with `satirescout label`")
    return GoldenSet(path.name, rows)


def _labelled(record: ForeignRecord) -> Labelled:
    headline, body = record.text(*TITLE_FIELDS["satire"]), record.text("body")
    if not headline:
        raise ValueError("it has no headline")
    made_up = record.get("made_up") is True or (record.text("made_up") or "").lower() == "true"
    labels = read_labels(record, "satire")
    return Labelled.model_validate({"headline": headline, "body": body, "made_up": made_up, **labels})


def agreement(engine: str, golden: GoldenSet, analyses: Sequence[SatireAnalysis]) -> Agreement:
    pairs = [
        (ours, label) for ours, label in zip(analyses, golden.rows, strict=True) if ours.engine == engine
    ]
    shares: dict[str, list[bool]] = defaultdict(list)
    points: dict[str, list[float]] = defaultdict(list)
    commonest = Counter(label.adaptation_value for _, label in pairs if label.adaptation_value).most_common(1)
    for ours, label in pairs:
        detected = ours.satire_probability is not None and (ours.satire_probability >= 0.5) == label.is_satire
        shares["detection"].append(detected)
        if label.satire_type:
            shares["type_accuracy"].append(ours.satire_type == label.satire_type)
        if label.absurdity_score is not None:
            score = ours.absurdity_score
            # As in a grade, elements that were left open are not compared.
            elements = ours.absurd_elements if label.absurd_elements is None else label.absurd_elements
            earned = (
                MISTAKEN_POINTS
                if score is None
                else absurdity_points(score, ours.absurd_elements, label.absurdity_score, elements)
            )
            shares["absurdity_within_1_5"].append(
                score is not None and score_gap(score, label.absurdity_score) <= 1.5
            )
            points["absurdity_points_site_known"].append(earned)
            points["absurdity_points"].append(earned if detected else MISTAKEN_POINTS)
        if wanted := label.adaptation_value:
            value = ours.adaptation_value
            shares["adaptation_exact"].append(value == wanted)
            shares["adaptation_within_one"].append(value is not None and grades_apart(value, wanted) <= 1)
            shares["adaptation_chance"].append(wanted == commonest[0][0])
            points["adaptation_points"].append(adaptation_points(value, wanted) if value else MISTAKEN_POINTS)
    measures = {
        name: Measure(value=round(fmean(hits), 3), rows=len(hits), interval=wilson(sum(hits), len(hits)))
        for name, hits in shares.items()
    } | {
        name: Measure(value=round(fmean(each), 2), rows=len(each), interval=bootstrap(each))
        for name, each in points.items()
    }
    made_up = any(row.made_up for row in golden.rows)
    return Agreement(
        engine=engine,
        dataset=golden.name,
        made_up=made_up,
        rows=len(golden.rows),
        answered=len(pairs),
        measures=measures,
    )
