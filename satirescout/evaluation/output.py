"""Hold one run's records, traffic and facts, and grade them."""

from dataclasses import dataclass, field
from typing import Any

from satirescout.analysis.model_cards import Figure, ModelCard, hash_engine
from satirescout.records import Grade
from satirescout.rubrics import RunFacts, RunGrader


def card_with_recall(name: str, recall: float) -> ModelCard:
    """Make up a detector's card, for a check whose outcome must not move when a model is trained again."""
    figure = Figure(value=recall, dataset="made up", rows=100, method="made up")
    figures = {"overall_recall": figure, "holds_caught": figure}
    return ModelCard(name=name, parts=[], engine_hash=hash_engine(name, []), credit="", figures=figures)


@dataclass(slots=True)
class Output:
    rubric: str
    records: list[Any]
    entries: list[Any] = field(default_factory=list)
    """HAR entries."""
    facts: RunFacts = field(default_factory=RunFacts)
    references: list[Any] = field(default_factory=list)
    """None at all, or one for each record."""
    cards: dict[str, ModelCard] = field(default_factory=dict)
    """In place of the bundled cards of those names."""

    def grade(self) -> Grade:
        grader = RunGrader(self.rubric, cards=self.cards)
        for entry in self.entries:
            grader.see_exchange(entry)
        for record, reference in zip(
            self.records, self.references or [None] * len(self.records), strict=True
        ):
            grader.see_record(record, reference)
        return grader.finish(self.facts)
