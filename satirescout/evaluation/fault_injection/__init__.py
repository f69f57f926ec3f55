"""Test the graders by fault injection: plant one fault at a time in good output, and see that it is caught."""

from collections.abc import Mapping

from satirescout.evaluation.fault_injection import reddit, satire, story, traffic, trend
from satirescout.evaluation.fault_injection.fault import FaultResult, InjectedFault, run_on
from satirescout.evaluation.output import Output

FAULTS: Mapping[str, tuple[InjectedFault, ...]] = {
    "reddit": reddit.FAULTS + traffic.FAULTS,
    "story": story.FAULTS,
    "satire": satire.FAULTS,
    "trend": trend.FAULTS,
}


def inject_faults(outputs: Mapping[str, Output]) -> list[FaultResult]:
    """Plant every fault of each rubric in `outputs`, which are left as they were."""
    if "reddit" in outputs:
        outputs = {"story": story.as_forum_crawl(outputs["reddit"]), **outputs}
    return [
        result
        for rubric, faults in FAULTS.items()
        if rubric in outputs
        for result in run_on(outputs[rubric], faults)
    ]


__all__ = ["FAULTS", "FaultResult", "InjectedFault", "inject_faults", "run_on"]
