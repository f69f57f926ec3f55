"""Classify a story's conflict: the community sets what is possible, and the text picks."""

from functools import cache
from typing import TYPE_CHECKING, get_args

from satirescout.analysis.drama.cues import Evidence
from satirescout.analysis.drama.hook import has_body
from satirescout.analysis.linear import Features, Linear, load_weights
from satirescout.analysis.reader import threshold
from satirescout.records.post import ConflictType

if TYPE_CHECKING:
    from satirescout.analysis.reader.reading import Reading

_ALL: frozenset[ConflictType] = frozenset(get_args(ConflictType))
_RELATIONSHIP: frozenset[ConflictType] = frozenset({"betrayal", "trust_issue"})
_HUMOR: frozenset[ConflictType] = frozenset({"absurdist", "observational_humor"})
_KIN: dict[frozenset[ConflictType], str] = {
    frozenset({"moral_dilemma"}): """aita aitah amitheasshole amitheahole amithea_hole amithebuttface
        amithejerk amiwrong amitheangel amithedevil amithekameena amithebadapple amioverreacting aio aitb
        aitj wibta wibtah aita_wibta_public aita_relationships aitafiltered aitah_unfiltered
        amitheassholetalk moraldilemmas""",
    _RELATIONSHIP: """relationship_advice relationshipadvice relationships relationship relationships_advice
        relationshipsover35 relationshipproblems dating_advice datingadvice dating datingoverthirty
        datingoverforty marriage marriageadvice longdistance infidelity survivinginfidelity cheating_stories
        asoneafterinfidelity breakups""",
    _HUMOR: "funny",
    frozenset({"revenge"}): """revenge pettyrevenge prorevenge nuclearrevenge regularrevenge supernovarevenge
        blackholerevenge revengestories accidentalrevenge maliciouscompliance deliciouscompliance
        militiouscompliance traumatizethemback""",
    frozenset({"self_sabotage"}): "tifu todayifuckedup",
}  # fmt: skip
_BY_SUBREDDIT = {name: types for types, names in _KIN.items() for name in names.split()}

_BY_TAG: dict[str, ConflictType] = {
    **dict.fromkeys(("in_laws", "inheritance", "parenting", "parents", "paternity"), "family_conflict"),
    **dict.fromkeys(("siblings", "stepfamily", "favoritism", "estrangement"), "family_conflict"),
    **dict.fromkeys(("workplace", "customer_service"), "workplace_conflict"),
    **dict.fromkeys(("infidelity", "jealousy", "breakup", "divorce", "ex_partner"), "trust_issue"),
    "revenge": "revenge",
}
_BY_READING: dict[str, ConflictType] = {
    "revenge": "revenge",
    "blunder": "self_sabotage",
    "family": "family_conflict",
    "workplace": "workplace_conflict",
    "dilemma": "moral_dilemma",
    "other": "other",
}
# The genre models score about 1 for their own kind of story and 0 for others.
_SURE_GENRE = 0.4


def possible_conflicts(subreddit: str) -> frozenset[ConflictType]:
    return _BY_SUBREDDIT.get(subreddit.strip().lower().removeprefix("/").removeprefix("r/"), _ALL)


def conflict_type(subreddit: str, features: Features, evidence: Evidence, tags: list[str]) -> ConflictType:
    possible = possible_conflicts(subreddit)
    if len(possible) == 1:
        return next(iter(possible))
    if possible == _HUMOR:
        return _kind_of_humor(evidence)
    found = "trust_issue" if possible == _RELATIONSHIP else _by_text(features, evidence, tags)
    if found == "trust_issue" and is_betrayal(_betrayal_model(), features, evidence):
        return "betrayal"
    return found


def read_conflict_type(subreddit: str, reading: "Reading", evidence: Evidence) -> ConflictType:
    """Choose by the model's reading. A title that asks for a verdict, or owns a blunder, still decides."""
    possible, chances = possible_conflicts(subreddit), reading.types
    if len(possible) == 1:
        return next(iter(possible))
    is_joke = possible == _ALL and len(reading.sentences.spans) < 2 and "joke" in evidence.title
    if possible == _HUMOR or is_joke:
        return "absurdist" if reading.absurdist >= threshold("absurdist") else "observational_humor"
    couple: ConflictType = "betrayal" if chances["betrayal"] >= threshold("betrayal") else "trust_issue"
    if possible == _RELATIONSHIP:
        return couple
    if evidence.anywhere("verdict_question"):
        return "moral_dilemma"
    if "own_blunder" in evidence.title:
        return "self_sabotage"
    return _BY_READING.get(max(chances, key=chances.__getitem__), couple)


def is_betrayal(model: Linear, features: Features, evidence: Evidence) -> bool:
    # The model learnt from long posts, and can miss a short one that says it outright.
    outright = evidence.anywhere("broken_faith") >= 2 and evidence.anywhere("discovery") >= 1
    return outright or model.apply(features) > 0


def _kind_of_humor(evidence: Evidence) -> ConflictType:
    return "absurdist" if evidence.anywhere("surreal") else "observational_humor"


def _by_text(features: Features, evidence: Evidence, tags: list[str]) -> ConflictType:
    """What the title declares, then the kind of story, then its subject. `trust_issue` is any couple's."""
    if "verdict_question" in evidence.title:
        return "moral_dilemma"
    if "own_blunder" in evidence.title:
        return "self_sabotage"
    subject = next((_BY_TAG[tag] for tag in tags[:2] if tag in _BY_TAG), None)
    if subject == "revenge":
        return subject
    if not has_body(features):
        return _kind_of_humor(evidence) if "joke" in evidence.title else subject or "other"
    if "verdict_question" in evidence.body:
        return "moral_dilemma"
    score, genre = max((model.apply(features), genre) for genre, model in _genre_models().items())
    # Any plain anecdote reads a little like revenge, so a story of home life must show some.
    if (
        genre == "revenge"
        and subject in ("family_conflict", "trust_issue")
        and not evidence.anywhere("revenge")
    ):
        return subject
    # No genre was fitted on family stories, so they would pass for a couple's trouble or a dilemma.
    if subject == "family_conflict" and genre != "revenge" and "partner" not in evidence.title:
        return subject
    return genre if score >= _SURE_GENRE else subject or "other"


@cache
def _betrayal_model() -> Linear:
    return Linear(**load_weights("conflict")["betrayal"])


@cache
def _genre_models() -> dict[ConflictType, Linear]:
    return {genre: Linear(**model) for genre, model in load_weights("conflict")["genres"].items()}
