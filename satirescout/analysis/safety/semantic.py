"""Flag a story and its comments by meaning, with the fast engine's findings as a second opinion."""

from typing import TYPE_CHECKING

from satirescout.analysis.reader import read_comments, read_story, threshold
from satirescout.analysis.reader.outputs import SENTENCE_OUTPUTS
from satirescout.analysis.safety.assessment import (
    CATEGORIES,
    Evidence,
    as_safety,
    comment_evidence,
    story_evidence,
)
from satirescout.analysis.text import read
from satirescout.records.safety import Safety

if TYPE_CHECKING:
    from satirescout.analysis.reader.reading import Sentences

_HOLD = SENTENCE_OUTPUTS.index("hold")
# Beside the likeliest category of a held sentence, another counts from this share of its probability.
_ALSO = 0.6


def read_for_holds(title: str, text: str | None, comments: list[str]) -> Safety:
    """At most one flag a category. Each quotes the sentence that raised it."""
    story = read_story(title, text).sentences
    evidence = find_evidence(story, story_evidence(read(story.text)), threshold("hold"))
    for comment in read_comments(comments):
        evidence = (
            find_evidence(comment, comment_evidence(comment.text), threshold("comment_hold")) | evidence
        )
    return as_safety(evidence)


def find_evidence(sentences: "Sentences", suspected: Evidence, surety: float) -> Evidence:
    """What the model is sure of, and what phrases or word counts suspect and the model does not rule out."""
    holds, by_category = sentences.scores[:, _HOLD], sentences.scores[:, : len(CATEGORIES)]
    leading = by_category >= _ALSO * by_category.max(axis=1, keepdims=True)
    evidence: Evidence = {}
    for column, category in enumerate(CATEGORIES):
        chances = by_category[:, column]
        own = category == "self_harm"
        sure = (holds >= surety) & leading[:, column]
        if own:
            sure |= chances >= threshold("self_harm")
        if sure.any():
            at = (chances * sure).argmax()
        elif category in suspected and chances.max() >= threshold(
            "suspected_self_harm" if own else "suspected"
        ):
            at = chances.argmax()
        else:
            continue
        evidence[category] = sentences.text[slice(*sentences.spans[at])].strip()
    return evidence
