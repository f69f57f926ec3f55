"""One text's whole analysis: the judge's figures, the written fields, and what the site tells."""

from dataclasses import asdict, dataclass, replace

from satirescout.analysis.normalisation import composed
from satirescout.analysis.satire.formats import Form, recognise_form
from satirescout.analysis.satire.notes import write_up
from satirescout.analysis.satire.prediction import Classifier, Prediction
from satirescout.analysis.satire.screening import foreign_language
from satirescout.core.config import Language
from satirescout.records import SatireAnalysis, SatirePiece
from satirescout.records.satire import Engine

_SCENELESS: frozenset[Form] = frozenset({"list", "quiz", "caption", "vox_pop"})
_COULD_BE_NEWS = 2.0
# Under this, writing a premise would be reading a joke into the news. Few jokes score so low.
_PLAINLY_NEWS = 0.1
# Room for the 80 words that a judge reads. Folding a longer run of combining marks takes quadratic time.
_JUDGED_CHARACTERS = 2000


@dataclass(frozen=True, slots=True)
class Subject:
    """A text, and what is known of where it was published."""

    headline: str
    body: str | None = None
    section: str | None = None
    declared_language: str | None = None
    on_satire_site: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "headline", composed(self.headline))
        object.__setattr__(self, "body", self.body and composed(self.body))

    @classmethod
    def of(cls, piece: SatirePiece, site_language: str | None) -> "Subject":
        """`site_language` is that of the known satire site that published it, or None for any other site."""
        language = site_language or piece.language
        return cls(piece.headline, piece.body, piece.source.section, language, site_language is not None)


def analyse(subject: Subject, judge: Classifier, lang: Language = "en") -> SatireAnalysis:
    if language := foreign_language(subject.headline, subject.body, subject.declared_language):
        named = "another language" if language == "und" else f"another language ({language})"
        return SatireAnalysis(
            is_satire=subject.on_satire_site or None,
            engine=judge.name,
            notes=[
                f"the text is in {named}, and the {judge.name} engine reads only English: it is not analysed"
            ],
        )
    form = recognise_form(subject.headline, subject.body, subject.section)
    known_joke = subject.on_satire_site and form != "vox_pop"
    prediction = fit_to_form(judge.judge(subject.headline[:_JUDGED_CHARACTERS], known_joke=known_joke), form)
    analysis, has_joke = start_analysis(subject, prediction, form, judge.name)
    if not has_joke:
        return analysis
    written = write_up(subject.headline, subject.body, prediction, form, lang)
    analysis.absurd_premise, analysis.satire_angle = written.absurd_premise, written.satire_angle
    analysis.dramatic_twist, analysis.adaptation_notes = written.dramatic_twist, written.adaptation_notes
    analysis.notes += written.notes
    return analysis


def start_analysis(
    subject: Subject, prediction: Prediction, form: Form, engine: Engine
) -> tuple[SatireAnalysis, bool]:
    """Any engine's figures under the site's and the form's rules, and whether there is a joke to write up."""
    analysis = SatireAnalysis(
        is_satire=form != "vox_pop" and (subject.on_satire_site or prediction.satire_probability >= 0.5),
        engine=engine,
        **asdict(prediction),
    )
    if form == "vox_pop":
        analysis.notes.append("the headline is real news, which the piece asks made-up passers-by about")
    elif not analysis.is_satire:
        analysis.notes.append("the headline reads as real news, not as satire")
        if prediction.satire_probability < _PLAINLY_NEWS:
            analysis.notes.append(
                "absurd_premise, satire_angle, dramatic_twist and adaptation_notes need a joke"
            )
            return analysis, False
    return analysis, True


def fit_to_form(prediction: Prediction, form: Form) -> Prediction:
    """What the vocabulary settles by definition is not left to a model."""
    if form == "vox_pop":
        absurdity = min(prediction.absurdity_score, _COULD_BE_NEWS)
        prediction = replace(prediction, absurdity_score=absurdity, absurd_elements=(), evergreen=False)
    return replace(prediction, adaptation_value="D") if form in _SCENELESS else prediction
