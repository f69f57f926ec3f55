"""Spell a story's tags, tropes and conflict type as search terms, and find those that a word stands for."""

from functools import cache

from satirescout.analysis.drama import DRAMA_TAGS
from satirescout.analysis.search.terms import terms

# A tag's own name stands for it. These labels have other words, or only one of their own.
_WORDS = {
    ("conflict", "revenge"): "revenge",
    ("conflict", "betrayal"): "betrayal",
    ("conflict", "workplace_conflict"): "workplace",
    ("tag", "infidelity"): "infidelity cheating affair",
    ("tag", "ex_partner"): "ex",
    ("tag", "customer_service"): "customer",
    ("trope", "public_comeuppance"): "comeuppance",
    ("trope", "underdog_rise"): "underdog",
    ("trope", "planned_revenge"): "revenge",
    ("trope", "cheater_exposed"): "cheater cheating",
    ("trope", "in_law_feud"): "in-laws",
    ("trope", "cruel_stepfamily"): "stepfamily",
    ("trope", "favourite_child"): "favoritism",
    ("trope", "inheritance_fight"): "inheritance",
    ("trope", "neighbour_feud"): "neighbor",
    ("trope", "workplace_humiliation"): "workplace",
    ("trope", "trusted_traitor"): "traitor betrayal",
    ("trope", "wedding_disaster"): "wedding",
    ("trope", "entitled_freeloader"): "entitled freeloader",
}


def label_term(name: str, value: str) -> str:
    """Spell a label as a term of the full-text index, in a way that no word is spelt."""
    return f"0{name}0{''.join(filter(str.isalnum, value.lower()))[:60]}"


@cache
def labels_by_term() -> dict[str, list[str]]:
    labels: dict[str, list[str]] = {}
    for label, words in ({("tag", tag): tag.replace("_", " ") for tag in DRAMA_TAGS} | _WORDS).items():
        for term in set(terms(words)):
            labels.setdefault(term, []).append(label_term(*label))
    return labels
