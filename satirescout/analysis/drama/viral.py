"""Name a story's viral factors, from its text and its votes."""

from satirescout.analysis.drama.cues import Evidence
from satirescout.analysis.drama.formula import DramaTerms
from satirescout.analysis.drama.story import Story
from satirescout.records.post import Post

# The cue weight that each needs; a mention in the title counts twice.
_FROM_CUES = {
    "plot_twist": 1.4,
    "secret_revealed": 2.0,
    "public_scene": 1.8,
    "comeuppance": 2.0,
    "outrageous_demand": 1.8,
    "taking_sides": 1.4,
    "high_stakes": 2.0,
}
VIRAL_ELEMENTS = (
    "divisive_verdict",
    "heated_debate",
    "mass_appeal",
    "strong_hook",
    "has_update",
    *_FROM_CUES,
)

_SPLIT_FLAIRS = ("everyone sucks", "esh")
# Fewer comments than this, and a low upvote ratio is a handful of voters.
_CROWD = 20


def find_viral_elements(
    post: Post, story: Story, evidence: Evidence, terms: DramaTerms, hook: float
) -> list[str]:
    engagement = post.engagement
    flair = (post.content.flair or "").lower()
    ratio = engagement.upvote_ratio
    split_vote = ratio is not None and ratio <= 0.8 and (engagement.num_comments or 0) >= _CROWD
    present = {
        "divisive_verdict": split_vote or flair.startswith(_SPLIT_FLAIRS),
        "heated_debate": terms.comment_density >= 20,
        "mass_appeal": (engagement.score or 0) >= 10_000,
        "strong_hook": hook >= 8,
        "has_update": story.has_update or "update" in flair,
    }
    for element, needed in _FROM_CUES.items():
        present[element] = evidence.anywhere(element) + evidence.title.get(element, 0.0) >= needed
    return [element for element in VIRAL_ELEMENTS if present[element]]
