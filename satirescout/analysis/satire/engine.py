"""Analyse and flag one satire piece, from an engine's prediction and what its site tells."""

from dataclasses import asdict, dataclass, replace
from typing import TYPE_CHECKING

from satirescout.analysis.normalisation import composed
from satirescout.analysis.satire.body import read_body
from satirescout.analysis.satire.formats import Form, recognise_form
from satirescout.analysis.satire.notes import write_notes
from satirescout.analysis.satire.prediction import Excerpt, Prediction, Ratings
from satirescout.analysis.satire.screening import assess_piece, foreign_language
from satirescout.core.config import Language
from satirescout.records import Safety, SatireAnalysis, SatirePiece
from satirescout.records.safety import SafetyFlag
from satirescout.records.satire import Engine

if TYPE_CHECKING:
    from satirescout.analysis.satire.classifiers.classifier import Classifier

_SCENELESS: frozenset[Form] = frozenset({"list", "quiz", "caption", "vox_pop"})
_NEWS, _COULD_BE_NEWS = 1.5, 2.0
_SURELY_A_JOKE = 0.6
_NO_JOKE = "absurd_premise, satire_angle, dramatic_twist and adaptation_notes need a joke"
# Under this, writing a premise would be reading a joke into the news. Few jokes score so low.
_PLAINLY_NEWS = 0.1
# Room for the 80 words that a classifier reads. Folding a longer run of combining marks takes quadratic time.
_READ_CHARACTERS = 2000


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

    @property
    def excerpt(self) -> Excerpt:
        return Excerpt(self.headline[:_READ_CHARACTERS], read_body(self.body).opening)


def analyse(subject: Subject, classifier: "Classifier", lang: Language = "en") -> SatireAnalysis:
    return describe(subject, classifier.predict(subject.excerpt), classifier.name, lang)


def describe(
    subject: Subject, prediction: Prediction, engine: Engine, lang: Language = "en"
) -> SatireAnalysis:
    """Make the analysis of a piece that has been classified already, as one of a batch."""
    if language := foreign_language(subject.headline, subject.body, subject.declared_language):
        named = "another language" if language == "und" else f"another language ({language})"
        return SatireAnalysis(
            is_satire=subject.on_satire_site or None,
            engine=engine,
            notes=[f"the text is in {named}, and the {engine} engine reads only English: it is not analysed"],
        )
    form = recognise_form(subject.headline, subject.body, subject.section)
    ratings = _rated(prediction.ratings, known_joke=subject.on_satire_site and form != "vox_pop")
    analysis, has_joke = start_analysis(subject, fit_to_form(ratings, form), form, engine)
    if form == "vox_pop":
        analysis.notes.append(_NO_JOKE)
    elif has_joke:
        write_notes(analysis, subject.headline, read_body(subject.body), prediction.staging, form, lang)
    return analysis


def flag_piece(headline: str, body: str | None, prediction: Prediction) -> Safety:
    """Flag a piece by its phrases, or else by the engine, whose evidence is the whole headline or opening."""
    safety = assess_piece(headline, body)
    category = prediction.sensitive_headline or prediction.sensitive_opening
    if safety.needs_review or not category or foreign_language(headline, body):
        return safety
    opening = None if prediction.sensitive_headline else read_body(body).opening
    flag = SafetyFlag(category=category, evidence=opening or headline[:_READ_CHARACTERS])
    return Safety(needs_review=True, flags=[flag])


def _rated(ratings: Ratings, *, known_joke: bool) -> Ratings:
    """The models rate every text as a joke, so the score sinks towards that of news as the detector doubts it."""
    belief = 1.0 if known_joke else min(1.0, ratings.satire_probability / _SURELY_A_JOKE)
    score = _NEWS + (ratings.absurdity_score - _NEWS) * belief
    # The scale is labelled in halves, and tenths would claim a precision that no engine has.
    score = max(1.0, min(10.0, round(score * 2) / 2))
    elements = ratings.absurd_elements if belief == 1 or score > _COULD_BE_NEWS else ()
    return replace(ratings, absurdity_score=score, absurd_elements=elements)


def start_analysis(
    subject: Subject, ratings: Ratings, form: Form, engine: Engine
) -> tuple[SatireAnalysis, bool]:
    """Any engine's figures under the site's and the form's rules, and whether there is a joke to write up."""
    analysis = SatireAnalysis(
        is_satire=form != "vox_pop" and (subject.on_satire_site or ratings.satire_probability >= 0.5),
        engine=engine,
        **asdict(ratings),
    )
    if form == "vox_pop":
        analysis.notes.append("the headline is real news, which the piece asks made-up passers-by about")
    elif not analysis.is_satire:
        analysis.notes.append("the headline reads as real news, not as satire")
        if ratings.satire_probability < _PLAINLY_NEWS:
            analysis.notes.append(_NO_JOKE)
            return analysis, False
    return analysis, True


def fit_to_form(ratings: Ratings, form: Form) -> Ratings:
    """What the vocabulary settles by definition is not left to a model."""
    if form == "vox_pop":
        absurdity = min(ratings.absurdity_score, _COULD_BE_NEWS)
        ratings = replace(ratings, absurdity_score=absurdity, absurd_elements=(), evergreen=False)
    return replace(ratings, adaptation_value="D") if form in _SCENELESS else ratings
