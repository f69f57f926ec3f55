"""Split what a satire run lost between the choice of sites and the engine."""

from pydantic import BaseModel

from satirescout.records import Grade
from satirescout.rubrics.satire import SATIRE

_OF_SITES = ("source_quality", "timeliness")


class Gap(BaseModel):
    """`sites` and `engine` are points lost, and add up to 10 less the total."""

    under_target: float
    sites: float
    engine: float
    explanation: str


def split_gap(grade: Grade) -> Gap | None:
    """Split the gap to the target. None unless a satire total is under it, with every dimension scored."""
    scores = {name: score for name, score in grade.dimensions.items() if score is not None}
    if grade.rubric != SATIRE.name or len(scores) < len(SATIRE.dimensions):
        return None
    if grade.total is None or grade.total >= SATIRE.target:
        return None
    lost = {each.name: each.weight * (each.points - scores[each.name]) for each in SATIRE.dimensions}
    under, sites = round(SATIRE.target - grade.total, 2), round(sum(lost[name] for name in _OF_SITES), 2)
    engine = round(10 - grade.total - sites, 2)
    explanation = (
        f"Satire is {under:.2f} under its target. The choice of sites (their tier and freshness) costs {sites:.2f} "
        f"and the engine {engine:.2f}, so the best sites alone would give {grade.total + sites:.2f}."
    )
    return Gap(under_target=under, sites=sites, engine=engine, explanation=explanation)
