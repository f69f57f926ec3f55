"""Model a satire piece with its analysis and grade."""

from collections.abc import Callable
from typing import Any, ClassVar, Literal

from pydantic import BaseModel, Field, PrivateAttr

from satirescout.records.fields import OptionalText, Text, UtcTime
from satirescout.records.grade import Grade
from satirescout.records.safety import Safety
from satirescout.records.story import Story

SatireType = Literal["political", "social", "absurdist", "dark_humor"]
AbsurdElement = Literal["A", "B", "C", "D", "E", "F", "G"]
AdaptationValue = Literal["A", "B", "C", "D"]
Engine = Literal["builtin", "semantic", "llm"]


class AdaptationNotes(BaseModel):
    genre: OptionalText = None
    tone: OptionalText = None
    visual_elements: list[Text] = Field(default_factory=list)
    dialogue_style: OptionalText = None
    estimated_duration: str | None = Field(default=None, pattern=r"^\d+s$")


class SatireAnalysis(BaseModel):
    """What an engine makes of one text. A field that it cannot fill is None, and `notes` say why."""

    is_satire: bool | None = None
    satire_probability: float | None = Field(default=None, ge=0, le=1)
    absurd_premise: OptionalText = None
    satire_angle: OptionalText = None
    satire_type: SatireType | None = None
    absurd_elements: list[AbsurdElement] = Field(default_factory=list)
    dramatic_twist: OptionalText = None
    absurdity_score: float | None = Field(default=None, ge=1, le=10)
    adaptation_value: AdaptationValue | None = None
    evergreen: bool | None = None
    engine: Engine | None = None
    adaptation_notes: AdaptationNotes = Field(default_factory=AdaptationNotes)
    notes: list[str] = Field(default_factory=list)


class SatireSource(BaseModel):
    site: Text
    url: Text
    published_at: UtcTime | None = None
    section: OptionalText = None
    crawl_time: UtcTime


class _Article(BaseModel):
    schema_version: Literal[1] = 1
    kind: Literal["satire"] = "satire"
    headline: Text
    body: OptionalText = None


class SatirePiece(SatireAnalysis, _Article, Story):
    """Its id is `source.url`, which is normalised. The pipelines fill the analysis, `safety` and `grade`."""

    is_fiction: ClassVar[bool] = True

    source: SatireSource
    safety: Safety | None = None
    extra: dict[str, Any] = Field(default_factory=dict)
    grade: Grade | None = None

    _language: str | None = PrivateAttr(default=None)
    _anchor: str = PrivateAttr(default="")

    @property
    def anchor(self) -> str:
        """The `#fragment` of its link, which joins the id if its page has other stories."""
        return self._anchor

    def set_anchor(self, anchor: str) -> None:
        self._anchor = anchor

    @property
    def language(self) -> str | None:
        """The two-letter language that its feed or page declared, which may be wrong."""
        return self._language

    def take(self, analysis: SatireAnalysis) -> None:
        notes = self.notes + [note for note in analysis.notes if note not in self.notes]
        for name in SatireAnalysis.model_fields:
            setattr(self, name, getattr(analysis, name))
        self.notes = notes

    def set_language(self, language: str | None) -> None:
        self._language = language

    @property
    def id(self) -> str:
        return self.source.url

    @property
    def title(self) -> str:
        return self.headline

    @property
    def text(self) -> str | None:
        return self.body

    @property
    def url(self) -> str:
        return self.source.url

    @property
    def origin(self) -> str:
        return self.source.site

    @property
    def published_at(self) -> str | None:
        return self.source.published_at

    @property
    def crawl_time(self) -> str:
        return self.source.crawl_time

    @property
    def conflict_type(self) -> str | None:
        return self.satire_type

    def map_text(self, function: Callable[[str], str]) -> None:
        self.headline = function(self.headline)
        self.body = self.body and function(self.body)
        self.source.section = self.source.section and function(self.source.section)
        # These repeat the text's own words.
        self.absurd_premise = self.absurd_premise and function(self.absurd_premise)
        self.satire_angle = self.satire_angle and function(self.satire_angle)
        self.dramatic_twist = self.dramatic_twist and function(self.dramatic_twist)
