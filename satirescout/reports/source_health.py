"""Give each source its latest state, and decide which failures are still open, for every page and the digest."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from difflib import get_close_matches
from typing import Literal

from satirescout.library.activity import Event
from satirescout.library.keys import indexable
from satirescout.library.library import Library
from satirescout.records.run import RECHECK_RUN, Run, SourceReport, State

RUNS_READ = 60
# A failure that later crawls have not asked about for this long is taken to be abandoned.
FAILURE_LASTS = timedelta(days=7)
_STATES_SHOWN = 14
_WORST_FIRST = ("failed", "partly_read", "stale", "skipped", "read")
_SAME_NAME = 0.8
_UNKNOWN_NAME = ("not_found", "no_posts", "does not exist")

Closed = Literal["dismissed", "corrected", "abandoned"]


@dataclass(frozen=True, slots=True)
class SourceHealth:
    report: SourceReport
    run: Run
    """The latest that asked for this source."""
    states: list[State]
    """Oldest first."""
    closed: Closed | None = None
    """Why a failure that was never read again no longer counts."""

    @property
    def is_open_failure(self) -> bool:
        return self.report.status == "failed" and self.closed is None

    @property
    def time(self) -> datetime:
        return datetime.fromisoformat(self.run.started_at)

    @property
    def key(self) -> str:
        return _key(self.run, self.report)


@dataclass(frozen=True, slots=True)
class SpiderHealth:
    name: str
    runs: list[Run]
    """Oldest first."""
    sources: list[SourceHealth]
    """Worst first."""


def health_of(library: Library) -> list[SpiderHealth]:
    """Return the health of each spider that has run."""
    dismissed = {(event.key, event.value) for event in library.activity.all_of("dismissed")}
    histories = {name: library.runs.latest(name, RUNS_READ)[::-1] for name in library.runs.spiders()}
    # A scout's check for deleted posts counts only until the next crawl of Reddit.
    checks, crawls = histories.pop(RECHECK_RUN, []), histories.get("reddit")
    if checks and crawls and checks[-1].started_at >= crawls[-1].started_at:
        histories[RECHECK_RUN] = checks[-1:]
    return [SpiderHealth(name, runs, _sources(runs, dismissed)) for name, runs in histories.items()]


def open_failures(library: Library) -> list[SourceHealth]:
    """Return the sources that failed, were partly read or were stale, and have not been read whole since."""
    return [source for spider in health_of(library) for source in spider.sources if source.is_open_failure]


def shortfalls(library: Library) -> list[SourceReport]:
    """Return what heads a shortlist: open failures, and the latest day's sources of stories that were cut."""
    return [
        source.report
        for spider in health_of(library)
        for source in spider.sources
        if source.is_open_failure
        or (
            source.report.is_cut
            and spider.name != "trends"
            and source.run.started_at[:10] == spider.runs[-1].started_at[:10]
        )
    ]


def dismiss(library: Library, source: SourceHealth, now: datetime, author: str | None) -> None:
    """Close this one failure. If the source fails again, that is a new one."""
    library.activity.add(Event(source.key, "dismissed", source.run.run_id, int(now.timestamp()), author))


def _key(run: Run, report: SourceReport) -> str:
    return indexable(f"source {run.spider} {report.name.casefold()}")


def _sources(runs: list[Run], dismissed: set[tuple[str, str]]) -> list[SourceHealth]:
    asked: dict[str, list[tuple[int, SourceReport]]] = {}
    for position, run in enumerate(runs):
        for report in run.sources:
            asked.setdefault(report.name.casefold(), []).append((position, report))
    sources = []
    for reports in asked.values():
        position, report = reports[-1]
        states, run = [each.state for _, each in reports], runs[position]
        closed: Closed | None = None
        if report.status == "failed":
            is_dismissed = (_key(run, report), run.run_id) in dismissed
            closed = "dismissed" if is_dismissed else _overtaken(report, states, run, runs[position + 1 :])
        sources.append(SourceHealth(report, run, states[-_STATES_SHOWN:], closed))
    return sorted(sources, key=lambda each: (bool(each.closed), _WORST_FIRST.index(each.report.state)))


def _overtaken(report: SourceReport, states: list[State], run: Run, later: list[Run]) -> Closed | None:
    if not later:
        return None
    if datetime.fromisoformat(later[-1].started_at) - datetime.fromisoformat(run.started_at) >= FAILURE_LASTS:
        return "abandoned"
    read_since = {each.name.casefold() for other in later for each in other.sources if each.state == "read"}
    read_since -= {each.name.casefold() for each in run.sources}
    is_unknown = set(states) == {"failed"} and any(sign in report.reason for sign in _UNKNOWN_NAME)
    is_typo = is_unknown and get_close_matches(report.name.casefold(), read_since, 1, _SAME_NAME)
    return "corrected" if is_typo else None
