"""Gather what a person must read before clearing a hold."""

from satirescout.analysis.safety.assessment import STORY_PHRASES
from satirescout.analysis.text import TokenizedText
from satirescout.library.clearances import flags_in, sentences_in
from satirescout.records.safety import SafetyFlag
from satirescout.records.story import Story


def evidence_in(story: Story) -> list[SafetyFlag]:
    """Return the flags, and each further sentence with a phrase of a flagged category.

    A flag quotes one passage, which need not be the gravest, and a clearance covers them all.
    """
    found = list(flags_in(story))
    categories = {flag.category for flag in found}
    for sentence in sentences_in(story) if found else ():
        for category, quoted in STORY_PHRASES.evidence(TokenizedText(sentence)).items():
            shown = (flag.evidence for flag in found if flag.category == category)
            if category in categories and not any(quoted in each for each in shown):
                found.append(SafetyFlag(category=category, evidence=quoted))
    return found
