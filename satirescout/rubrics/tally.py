"""Tally what a run's records lost in one part, in constant memory."""

from collections import Counter
from typing import Any

from satirescout.rubrics.model import Fault, Part
from satirescout.rubrics.scoring import Mark

# Messages may name a record's own keys, of which a strange file can have any number.
_MOST_CAUSES = 40


class PartTally:
    def __init__(self, part: Part[Any]) -> None:
        self._part = part
        self._applicable = 0
        self._scored = 0.0
        self._lost = self._estimated = 0.0
        self._causes: Counter[Fault] = Counter()

    def add(self, result: Mark, records: int = 1) -> None:
        self._applicable += records
        self._scored += result.scored * records
        self._lost += result.lost * records
        for fault in result.faults:
            self._estimated += fault.cost * fault.estimate * records
            if fault in self._causes or len(self._causes) < _MOST_CAUSES:
                self._causes[fault] += records
            else:
                self._causes[fault._replace(message="Further causes, named in the records' grades")] += (
                    records
                )

    def close(self, records: int, of_run: Mark | None) -> Mark | None:
        """Total the records' mean loss and what the run's own check of this part found."""
        if not self._applicable:
            return of_run
        faults = [
            fault._replace(
                message=f"{fault.message} ({min(count, records)} of {records} records)",
                cost=self._run_cost(fault, min(fault.cost, self._part.points) * count / (self._scored or 1)),
            )
            for fault, count in self._causes.most_common()
        ]
        # What a card's estimate costs every record must not hide a miss that was seen in one.
        estimated, lost = (
            total / (self._scored or 1) for total in (min(self._estimated, self._lost), self._lost)
        )
        lost = estimated + max((self._run_cost(fault, lost - estimated) for fault in self._causes), default=0)
        scored = self._scored / self._applicable
        if of_run is not None:
            faults += of_run.faults
            lost = of_run.lost if self._part.pooled else lost + of_run.lost
            scored = scored or of_run.scored
        return Mark(min(self._part.points, lost), scored, faults)

    def _run_cost(self, fault: Fault, mean: float) -> float:
        # A mean alone would let a thousand good records hide a bad one.
        return mean if fault.estimate else max(mean, min(fault.cost, self._part.least))
