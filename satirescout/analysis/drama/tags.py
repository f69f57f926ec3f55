"""Tag a story with its subjects."""

from satirescout.analysis.drama.cues import Evidence
from satirescout.analysis.drama.story import Story

DRAMA_TAGS = (
    "infidelity", "wedding", "inheritance", "in_laws", "ultimatum", "divorce", "breakup", "ex_partner",
    "jealousy", "deception", "money", "parenting", "pregnancy", "paternity", "stepfamily", "siblings",
    "parents", "favoritism", "estrangement", "friendship", "workplace", "customer_service", "neighbors",
    "housing", "school", "pets", "illness", "grief", "addiction", "prejudice", "appearance", "religion",
    "crime", "revenge",
)  # fmt: skip

_TAGS = frozenset(DRAMA_TAGS)
_MOST_TAGS = 5
_TITLE_WEIGHT = 4.0
# People and things that many stories mention on the way to something else must come up more often.
_BACKGROUND = {"parents": 2.2, "siblings": 1.6, "parenting": 1.5, "pets": 1.5, "money": 1.2, "school": 1.2}


def find_tags(story: Story, evidence: Evidence) -> list[str]:
    """List a story's tags, the most central first."""
    # One plain mention is enough in a few lines; a long story must come back to its subject.
    needed = min(1.0 + len(story.body_words) // 60 * 0.25, 4.0)
    ranked = []
    for tag in _TAGS & (evidence.title.keys() | evidence.body.keys()):
        in_title, in_body = evidence.title.get(tag, 0.0), evidence.body.get(tag, 0.0)
        weight = (_TITLE_WEIGHT * in_title + in_body) / _BACKGROUND.get(tag, 1.0)
        if weight >= needed or in_title >= 1:
            ranked.append((-weight, tag))
    return [tag for _, tag in sorted(ranked)[:_MOST_TAGS]]
