"""Flag a story and its comments by meaning, with the fast engine's findings as a second opinion."""

from typing import TYPE_CHECKING

from satirescout.analysis.reader import read_comments, read_story, threshold
from satirescout.analysis.reader.outputs import SENTENCE_OUTPUTS
from satirescout.analysis.safety.assessment import (
    CATEGORIES,
    STORY_PHRASES,
    Evidence,
    as_safety,
    comment_evidence,
)
from satirescout.analysis.safety.classifier import bundled_classifiers
from satirescout.analysis.safety.subject import subject_odds
from satirescout.analysis.text import TokenizedText, read
from satirescout.records.safety import Safety, SafetyCategory

if TYPE_CHECKING:
    from satirescout.analysis.reader.reading import Sentences

_ANY_HOLD = SENTENCE_OUTPUTS.index("hold")
# How much "some harm" weighs beside a category's own output. It is the better judge of oblique accounts.
_ANY_HOLD_WEIGHT = 0.25
# The gravest categories are held on weaker evidence: their odds are multiplied by this.
_ODDS: dict[SafetyCategory, float] = {"self_harm": 1.25, "sexual": 1.6}
# In a longer text, the words of a survivor's account pile up by chance.
_LONGEST_ABUSE_VOICE = 160


def read_for_holds(title: str, text: str | None, comments: list[str]) -> Safety:
    """At most one flag a category. Each quotes the sentence or phrase that raised it."""
    evidence = story_holds(read_story(title, text).sentences)
    for comment in read_comments(comments):
        evidence = _by_meaning(comment, comment_evidence(comment.text), threshold("comment_hold")) | evidence
    return as_safety(evidence)


def story_holds(story: "Sentences") -> Evidence:
    words = read(story.text)
    phrases = STORY_PHRASES.evidence(words)
    return _by_voice(words) | _by_meaning(story, phrases, threshold("hold"), subject_odds(words))


def _by_meaning(sentences: "Sentences", phrases: Evidence, surety: float, prior: float = 1) -> Evidence:
    """What the model is sure of, and what a phrase suggests and the model does not rule out."""
    odds = sentences.scores / (1 - sentences.scores + 1e-6)
    evidence: Evidence = {}
    for column, category in enumerate(CATEGORIES):
        blend = odds[:, column] ** (1 - _ANY_HOLD_WEIGHT) * odds[:, _ANY_HOLD] ** _ANY_HOLD_WEIGHT
        at = int(blend.argmax())
        best = float(blend[at]) * _ODDS.get(category, 1) * prior
        chance = best / (1 + best)
        if chance >= surety and (sentence := sentences.text[slice(*sentences.spans[at])].strip()):
            evidence[category] = sentence
        elif clause := phrases.get(category):
            # Odd words nearby can blind the model, so it may not overrule the surest phrases.
            is_sure = category in comment_evidence(clause)
            if is_sure or chance >= threshold("self_harm_phrase" if category == "self_harm" else "phrase"):
                evidence[category] = clause
    return evidence


def _by_voice(words: TokenizedText) -> Evidence:
    """Someone in crisis, or a survivor, may never say what happened in any one sentence."""
    return {
        category: classifier.best_supported_passage(words.text)
        for category, classifier in bundled_classifiers().items()
        if (category == "self_harm" or len(words.words) <= _LONGEST_ABUSE_VOICE) and classifier.detects(words)
    }
