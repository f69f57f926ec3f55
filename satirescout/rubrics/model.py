"""Define a rubric's dimensions and parts, and the faults and facts that its checks use."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Generic, NamedTuple, TypeAlias, TypeVar

from satirescout.analysis.model_cards import Figure
from satirescout.rubrics.context import Context

View = TypeVar("View")


class Fault(NamedTuple):
    """One cause of lost points, or a remark when it costs nothing.

    The message names the field and the cause but never a scraped value, so that equal causes group
    and no personal detail is repeated. An `estimate` comes from a card, not from a miss that was seen.
    `ceiling` is the most that its dimension can score, however few records have the fault.
    """

    message: str
    cost: float = 0
    veto: bool = False
    estimate: bool = False
    ceiling: float = math.inf


def estimated(field_name: str, measure: str, figure: Figure, cost: float) -> Fault:
    basis = f"{measure} {figure.value:.2f} on {figure.rows} rows of {figure.dataset}"
    return Fault(f"`{field_name}` is scored by an estimate: {basis}", cost, estimate=True)


@dataclass(frozen=True, slots=True)
class Skip:
    """A check that gave no score. With a reason it is unscored, which lowers coverage."""

    reason: str | None


NOT_APPLICABLE = Skip(None)

# A scored check gives its faults; none means full points.
Verdict: TypeAlias = Sequence[Fault] | Skip


@dataclass(frozen=True, slots=True)
class SourceFacts:
    """`asked` is 0 for no limit. `exhausted`: the source properly ran out, which is no shortfall."""

    status: str = "ok"
    asked: int = 0
    kept: int = 0
    exhausted: bool = False
    read: int = 0
    unreadable: int = 0

    @property
    def share_read(self) -> float:
        """The share of what was asked for that could be read, as far as is known."""
        share = self.read / (self.read + self.unreadable) if self.unreadable else 1.0
        if self.status != "failed":
            return share
        return min(share, self.kept / self.asked if self.asked else float(bool(self.read or self.kept)))


@dataclass(frozen=True, slots=True)
class ReportFacts:
    """The documents that were really rendered from a run's records. One that is None is unscored."""

    json_text: str | None = None
    markdown: str | None = None
    html: str | None = None


@dataclass(frozen=True, slots=True)
class RunFacts:
    """What is known of a run besides its records and traffic. The defaults mean unknown."""

    arguments: Mapping[str, object] | None = None
    drops: Mapping[str, int] = field(default_factory=dict)
    sources: Mapping[str, SourceFacts] = field(default_factory=dict)
    report: ReportFacts | None = None

    @property
    def share_read(self) -> float:
        shares = [source.share_read for source in self.sources.values() if source.status != "skipped"]
        return sum(shares) / len(shares) if shares else 1.0


class Band(NamedTuple):
    """A dimension's score for a run, by a rule of its rubric's own, and the reason for it."""

    score: float
    reason: str


class RunChecks(Generic[View]):
    """A rubric's checks across records and on traffic, with the tallies they need. This base has none."""

    def see_exchange(self, entry: object) -> None:
        pass

    def see_record(self, record: View, /) -> None:
        pass

    def verdicts(self, run: RunFacts) -> Mapping[str, Verdict]:
        """Give the run's verdicts by part name. Their cost is added to what the records lost in that part."""
        return {}

    def bands(self) -> Mapping[str, Band]:
        """Give the run's bands by dimension name. A band takes the place of the sum of that dimension's parts."""
        return {}


@dataclass(frozen=True, slots=True)
class Part(Generic[View]):
    """`check` is None when only a run can be judged. In a run, any miss costs at least `least`.

    The run's verdict on a `pooled` part takes the place of the records' mean loss, and is not added to it.
    """

    name: str
    points: float
    check: Callable[[View], Verdict] | None = None
    least: float = 0
    pooled: bool = False


@dataclass(frozen=True)
class Dimension(Generic[View]):
    name: str
    weight: float
    parts: tuple[Part[View], ...]

    @cached_property
    def points(self) -> float:
        return sum(part.points for part in self.parts)


@dataclass(frozen=True, slots=True)
class Rubric(Generic[View]):
    """`letters` are lower bounds, best first; a veto gives the last. `view` reads a record and its reference.

    A dimension runs from `lowest` to the sum of its parts. The total is their weighted mean times `factor`.
    `checklist` holds what only a person can confirm; it is never scored.
    """

    name: str
    target: float
    letters: tuple[tuple[str, float], ...]
    dimensions: tuple[Dimension[View], ...]
    view: Callable[[object, object, Context], View]
    run_checks: Callable[[], RunChecks[View]] = RunChecks
    lowest: float = 0
    factor: float = 1
    checklist: tuple[str, ...] = ()
    milestones: tuple[float, ...] = ()
    reference_scores: Mapping[str, tuple[float, float]] = field(default_factory=dict)
    """What the requirements state for "industry" and "elite", by dimension and for `total`. They enter no grade."""
    kinds: tuple[str, ...] = ()
    """The kinds of record that it grades, when that is not the kind of its own name."""

    def grades(self, kind: str) -> bool:
        return kind in (self.kinds or (self.name,))

    @property
    def worst_letter(self) -> str:
        return self.letters[-1][0]

    def letter(self, total: float) -> str:
        return next((letter for letter, bound in self.letters if total >= bound), self.worst_letter)
