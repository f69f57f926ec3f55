"""How each source has fared lately, and each spider's grades as points of a chart."""

from dataclasses import dataclass

from satirescout.library.library import Library
from satirescout.records.run import Run, SourceReport

SPIDERS = ("reddit", "satire", "trends")
_RUNS_CHARTED = 60
_STATUSES_SHOWN = 14
_WORST_FIRST = ("failed", "partial", "skipped", "ok")


def full_marks(rubric: str) -> int:
    return 10 if rubric == "satire" else 100


def _status_of(report: SourceReport) -> str:
    return "partial" if report.status == "ok" and report.partial else report.status


@dataclass(frozen=True, slots=True)
class SourceHealth:
    report: SourceReport
    """From the latest run that asked for this source."""
    asked_at: str
    statuses: list[str]
    """Oldest first."""


@dataclass(frozen=True, slots=True)
class Point:
    """`across` and `down` are percentages, so that the chart fits any width and its text keeps its size."""

    across: float
    down: float
    run: Run


@dataclass(frozen=True, slots=True)
class SpiderHealth:
    name: str
    latest: Run | None
    sources: list[SourceHealth]
    points: list[Point]


def health_of(library: Library, spider: str) -> SpiderHealth:
    runs = library.runs.latest(spider, count=_RUNS_CHARTED)[::-1]
    return SpiderHealth(spider, runs[-1] if runs else None, _sources(runs), _points(runs))


def _sources(runs: list[Run]) -> list[SourceHealth]:
    sources: dict[str, SourceHealth] = {}
    for run in runs:
        for report in run.sources:
            earlier = sources[report.name].statuses if report.name in sources else []
            statuses = [*earlier, _status_of(report)][-_STATUSES_SHOWN:]
            sources[report.name] = SourceHealth(report, run.started_at, statuses)
    return sorted(sources.values(), key=lambda source: _WORST_FIRST.index(source.statuses[-1]))


def _points(runs: list[Run]) -> list[Point]:
    shares = [
        (run, run.grade.total / full_marks(run.spider))
        for run in runs
        if run.grade and run.grade.total is not None
    ]
    steps = len(shares) - 1
    return [
        Point(round(100 * step / steps, 2) if steps else 50, round(100 - 100 * share, 2), run)
        for step, (run, share) in enumerate(shares)
    ]
