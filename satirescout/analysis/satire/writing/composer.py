"""Puts the written fields together."""

from dataclasses import dataclass, field
from typing import Literal

from satirescout.analysis.satire.forms import Form
from satirescout.analysis.satire.judgement import Judgement
from satirescout.records.satire import AdaptationNotes


@dataclass(frozen=True, slots=True)
class WriteUp:
    absurd_premise: str | None = None
    satire_angle: str | None = None
    dramatic_twist: str | None = None
    adaptation_notes: AdaptationNotes = field(default_factory=AdaptationNotes)
    notes: list[str] = field(default_factory=list)


def write_up(
    headline: str, body: str | None, judgement: Judgement, form: Form, lang: Literal["en", "zh"] = "en"
) -> WriteUp:
    return WriteUp(notes=["the written fields are null: this version does not write them"])
