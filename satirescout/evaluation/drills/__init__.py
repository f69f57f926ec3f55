"""Proof that the graders bite: plant one fault at a time in good output, and see whether it is caught."""

from collections.abc import Mapping

from satirescout.evaluation.drills import reddit, satire, traffic, trend
from satirescout.evaluation.drills.drill import Drill, DrillResult, run_on
from satirescout.evaluation.output import Output

DRILLS: Mapping[str, tuple[Drill, ...]] = {
    "reddit": reddit.DRILLS + traffic.DRILLS,
    "satire": satire.DRILLS,
    "trend": trend.DRILLS,
}


def run_drills(outputs: Mapping[str, Output]) -> list[DrillResult]:
    """Every drill of each rubric in `outputs`, which are left as they were."""
    return [
        result
        for rubric, drills in DRILLS.items()
        if rubric in outputs
        for result in run_on(outputs[rubric], drills)
    ]


__all__ = ["DRILLS", "Drill", "DrillResult", "run_drills", "run_on"]
