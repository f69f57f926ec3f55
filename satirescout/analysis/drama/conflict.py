"""The kind of conflict: the subreddit sets what is possible, and the text picks."""

from typing import get_args

from satirescout.analysis.drama.cues import Evidence
from satirescout.analysis.drama.story import Story
from satirescout.records.reddit import ConflictType

_ALL: frozenset[ConflictType] = frozenset(get_args(ConflictType))
_RELATIONSHIP: frozenset[ConflictType] = frozenset({"betrayal", "trust_issue"})
_HUMOR: frozenset[ConflictType] = frozenset({"absurdist", "observational_humor"})
_KIN: dict[frozenset[ConflictType], str] = {
    frozenset({"moral_dilemma"}): """aita aitah amitheasshole amitheahole amithea_hole amithebuttface amithejerk
        amiwrong amitheangel amithedevil amithekameena amithebadapple amioverreacting aio aitb aitj wibta wibtah
        aita_wibta_public aita_relationships aitafiltered aitah_unfiltered amitheassholetalk moraldilemmas""",
    _RELATIONSHIP: """relationship_advice relationshipadvice relationships relationship relationships_advice
        relationshipsover35 relationshipproblems dating_advice datingadvice dating datingoverthirty
        datingoverforty marriage marriageadvice longdistance infidelity survivinginfidelity cheating_stories
        asoneafterinfidelity breakups""",
    _HUMOR: "funny",
    frozenset({"revenge"}): """revenge pettyrevenge prorevenge nuclearrevenge regularrevenge supernovarevenge
        blackholerevenge revengestories accidentalrevenge maliciouscompliance deliciouscompliance
        militiouscompliance traumatizethemback""",
    frozenset({"self_sabotage"}): "tifu",
}  # fmt: skip
_BY_SUBREDDIT = {name: types for types, names in _KIN.items() for name in names.split()}


def possible_conflicts(subreddit: str) -> frozenset[ConflictType]:
    return _BY_SUBREDDIT.get(subreddit.strip().lower().removeprefix("/").removeprefix("r/"), _ALL)


def conflict_type(subreddit: str, story: Story, evidence: Evidence) -> ConflictType:
    possible = possible_conflicts(subreddit)
    if len(possible) == 1:
        return next(iter(possible))
    if possible == _HUMOR:
        return "observational_humor"
    if evidence.anywhere("broken_faith"):
        return "betrayal"
    return "trust_issue" if possible == _RELATIONSHIP else "other"
