"""Flag a story with the fast engine: phrases, and word counts for self-harm and abuse."""

from collections.abc import Iterable
from functools import lru_cache
from typing import get_args

from satirescout.analysis.safety.classifier import bundled_classifiers
from satirescout.analysis.safety.matching import PhraseBook
from satirescout.analysis.safety.phrases import PHRASES
from satirescout.analysis.text import TokenizedText, read, story_text
from satirescout.records.safety import Safety, SafetyCategory, SafetyFlag

Evidence = dict[SafetyCategory, str]

STORY_PHRASES = PhraseBook(PHRASES)
_COMMENT_PHRASES = PhraseBook(phrase for phrase in PHRASES if phrase.sure)
CATEGORIES: tuple[SafetyCategory, ...] = get_args(SafetyCategory)


def assess_safety(reading: TokenizedText) -> Safety:
    """Flag one story or headline. Each flag quotes the text exactly."""
    return as_safety(story_evidence(reading))


def assess_post(title: str, selftext: str | None, comment_bodies: Iterable[str]) -> Safety:
    """Flag a story and its thread. Comments are held only to the surest phrases."""
    evidence = story_evidence(read(story_text(title, selftext)))
    for body in comment_bodies:
        evidence = comment_evidence(body) | evidence
    return as_safety(evidence)


# The grader asks again about the strings that have just been flagged.
@lru_cache(maxsize=64)
def story_evidence(reading: TokenizedText) -> Evidence:
    evidence = STORY_PHRASES.evidence(reading)
    for category, classifier in bundled_classifiers().items():
        if category not in evidence and classifier.detects(reading):
            evidence[category] = classifier.best_supported_passage(reading.text)
    return evidence


@lru_cache(maxsize=1024)
def comment_evidence(body: str) -> Evidence:
    # Not `read`: a long thread would push its own story out of that cache.
    return _COMMENT_PHRASES.evidence(TokenizedText(body))


def as_safety(evidence: Evidence) -> Safety:
    flags = [SafetyFlag(category=name, evidence=evidence[name]) for name in CATEGORIES if name in evidence]
    return Safety(needs_review=bool(flags), flags=flags)
