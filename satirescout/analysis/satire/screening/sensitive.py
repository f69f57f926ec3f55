"""Flag a satire piece that a person should read before it is staged."""

from typing import get_args

from satirescout.analysis.safety.assessment import STORY_PHRASES
from satirescout.analysis.safety.matching import PhraseBook
from satirescout.analysis.satire.screening.explicit import EXPLICIT
from satirescout.analysis.satire.screening.topics import (
    DELICATE_IN_A_HEADLINE,
    GRAVE_ANYWHERE,
    GRAVE_IN_A_HEADLINE,
)
from satirescout.analysis.text import read, story_text
from satirescout.records.safety import Safety, SafetyCategory, SafetyFlag

_ANYWHERE = PhraseBook((*GRAVE_ANYWHERE, *EXPLICIT))
_IN_A_HEADLINE = PhraseBook((*GRAVE_IN_A_HEADLINE, *DELICATE_IN_A_HEADLINE))
_CATEGORIES: tuple[SafetyCategory, ...] = get_args(SafetyCategory)


def assess_piece(headline: str, body: str | None = None) -> Safety:
    """Flag a piece by phrases alone, as the support-forum models take made-up quotations for a cry for help."""
    whole = read(story_text(headline, body))
    evidence = (
        _ANYWHERE.evidence(whole) | STORY_PHRASES.evidence(whole) | _IN_A_HEADLINE.evidence(read(headline))
    )
    flags = [SafetyFlag(category=name, evidence=evidence[name]) for name in _CATEGORIES if name in evidence]
    return Safety(needs_review=bool(flags), flags=flags)
