"""Add up the checks' verdicts into a grade, for a record or a run."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from satirescout.records import Finding, Grade
from satirescout.rubrics.model import Fault, Part, Rubric, Skip, Verdict


class Mark(NamedTuple):
    """How an applicable part did. `scored` is the share of it that could be judged, from 0 to 1."""

    lost: float
    scored: float
    faults: Sequence[Fault]


_FULL = Mark(0, 1, ())


def mark(part: Part[Any], verdict: Verdict) -> Mark | None:
    """Turn a verdict into a mark, or None when the part does not apply."""
    if not verdict:
        return _FULL
    if isinstance(verdict, Skip):
        return None if verdict.reason is None else Mark(0, 0, (Fault(f"Not scored: {verdict.reason}"),))
    faults = tuple(dict.fromkeys(verdict))
    return Mark(min(part.points, sum(fault.cost for fault in faults)), 1, faults)


def assemble(rubric: Rubric[Any], marks: Mapping[str, Mark], aggregated: Mapping[str, float]) -> Grade:
    """`marks` are by part; `aggregated` holds the dimensions that a rubric's own rule has scored."""
    dimensions: dict[str, float | None] = {}
    ranked: list[tuple[bool, float, Finding]] = []
    weighted = weights = covered = applicable = 0.0
    for dimension in rubric.dimensions:
        points = ceiling = dimension.points
        judged = lost = 0.0
        for part in dimension.parts:
            if (result := marks.get(part.name)) is None:
                continue
            share = dimension.weight * part.points / points
            applicable += share
            covered += share * result.scored
            if result.scored:
                judged += part.points
                lost += result.lost
            for fault in result.faults:
                finding = Finding(dimension=dimension.name, check=part.name, message=fault.message)
                cost = max(min(fault.cost, part.points), points - fault.ceiling)
                ranked.append((fault.veto, dimension.weight * cost, finding))
                ceiling = min(ceiling, fault.ceiling)
        if not judged:
            dimensions[dimension.name] = None
            continue
        score = max(rubric.lowest, min(ceiling, aggregated.get(dimension.name, points * (1 - lost / judged))))
        dimensions[dimension.name] = round(score, 2)
        weighted += dimension.weight * score
        weights += dimension.weight

    ranked.sort(key=lambda entry: entry[:2], reverse=True)
    total = round(rubric.factor * weighted / weights, 2) if weights else None
    vetoed = bool(ranked) and ranked[0][0]
    return Grade(
        rubric=rubric.name,
        total=total,
        letter=None if total is None else rubric.worst_letter if vetoed else rubric.letter(total),
        coverage=round(covered / applicable, 3) if applicable else 0,
        dimensions=dimensions,
        findings=[finding for _, _, finding in ranked],
    )
