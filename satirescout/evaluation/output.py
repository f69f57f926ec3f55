"""All that a grader sees of one run."""

from dataclasses import dataclass, field
from typing import Any

from satirescout.records import Grade
from satirescout.rubrics import RunFacts, RunGrader


@dataclass(slots=True)
class Output:
    rubric: str
    records: list[Any]
    entries: list[Any] = field(default_factory=list)
    """HAR entries."""
    facts: RunFacts = field(default_factory=RunFacts)
    references: list[Any] = field(default_factory=list)
    """None at all, or one for each record."""

    def grade(self) -> Grade:
        grader = RunGrader(self.rubric)
        for entry in self.entries:
            grader.see_exchange(entry)
        for record, reference in zip(
            self.records, self.references or [None] * len(self.records), strict=True
        ):
            grader.see_record(record, reference)
        return grader.finish(self.facts)
