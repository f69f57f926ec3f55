"""Analyse a satire piece with the language model, and fall back to the built-in engine when it fails."""

from satirescout.analysis.llm.client import LlmClient
from satirescout.analysis.llm.errors import LlmError
from satirescout.analysis.llm.satire_prompt import SatireAnswer, instructions, payload
from satirescout.analysis.satire.engine import Subject, fit_to_form, start_analysis
from satirescout.analysis.satire.formats import recognise_form
from satirescout.analysis.satire.prediction import Ratings
from satirescout.core.config import Language
from satirescout.records.satire import AdaptationNotes, SatireAnalysis


async def analyse_with_llm(
    client: LlmClient, subject: Subject, fallback: SatireAnalysis, lang: Language = "en"
) -> SatireAnalysis:
    try:
        answer = await client.structured(instructions(lang), payload(subject), SatireAnswer)
    except LlmError as error:
        note = f"the language model gave no analysis ({error}), so the {fallback.engine} engine's stands"
        return fallback.model_copy(update={"notes": [*fallback.notes, note]})
    return _analysis(subject, answer)


def _analysis(subject: Subject, answer: SatireAnswer) -> SatireAnalysis:
    """The site and the form of the piece overrule this model as they do the fitted ones."""
    form = recognise_form(subject.headline, subject.body, subject.section)
    ratings = Ratings(
        satire_probability=answer.satire_probability,
        absurdity_score=round(answer.absurdity_score, 1),
        satire_type=answer.satire_type,
        absurd_elements=tuple(sorted(set(answer.absurd_elements))),
        adaptation_value=answer.adaptation_value,
        evergreen=answer.evergreen,
    )
    analysis, has_joke = start_analysis(subject, fit_to_form(ratings, form), form, "llm")
    if not has_joke:
        return analysis
    analysis.absurd_premise, analysis.satire_angle = answer.absurd_premise, answer.satire_angle
    analysis.dramatic_twist = answer.dramatic_twist
    analysis.adaptation_notes = AdaptationNotes(
        genre=answer.genre,
        tone=answer.tone,
        visual_elements=list(dict.fromkeys(answer.visual_elements)),
        dialogue_style=answer.dialogue_style,
        estimated_duration=f"{answer.duration_seconds}s",
    )
    return analysis
