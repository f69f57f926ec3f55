"""Define a trend platform: its routes, its quotas, and the query and session that a route is given."""

from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Protocol

from satirescout.records.raw_trend import RawTrend
from satirescout.sources.exchange import ParseFailure, Refusal, SourceRequest, SourceResponse

TrendRow = RawTrend | ParseFailure


@dataclass(frozen=True, slots=True)
class ThemeSearch:
    name: str
    phrase: str
    hashtag: str


@dataclass(frozen=True, slots=True)
class Query:
    region: str
    now: datetime
    limit: int = 50
    """How many trends are wanted; 0 is all."""
    themes: Sequence[ThemeSearch] = ()
    channels: Sequence[str] = ()
    hashtags: Sequence[str] = ()
    keys: Mapping[str, str] = field(default_factory=dict, repr=False)
    """By setting name."""
    opted_in: frozenset[str] = frozenset()


class Session(Protocol):
    """Give a route its requests, quotas, stored values and notes."""

    cookies: dict[str, str]
    """By site. They last for the run, over all its regions, and are never stored."""

    async def fetch(self, source_request: SourceRequest) -> SourceResponse:
        """Return a good response, after throttling and retries, or raise a Refusal."""

    def spend(self, quota: str, item: str | None = None) -> None:
        """Call before a metered request. Raises the Refusal `quota_spent` when there is no room left.

        A repeat of the same `item` within the quota's period is free.
        """

    def get(self, key: str) -> str | None:
        """Return what `set` stored, in this run or an earlier one."""

    def set(self, key: str, value: str) -> None: ...

    def missed(self, part: str, refusal: Refusal, *, named: bool = False) -> None:
        """Report that one part, such as the theme searches, was refused while the rest stands.

        A part that the user `named`, such as a channel, fails the platform.
        """

    def add_note(self, text: str) -> None:
        """Add a note to the summary, for something that is no failure."""


@dataclass(frozen=True, slots=True)
class Allowance:
    """At most `most` uses in any `days` days. With no `days`, in one run."""

    most: int
    days: float | None = None
    counts_resends: bool = False
    """Each retry or redirect of a request is one more use."""


@dataclass(frozen=True, slots=True)
class Route:
    name: str
    gather: Callable[[Query, Session], AsyncIterator[TrendRow]]
    detect_refusal: Callable[[SourceResponse], Refusal | None]
    keys: tuple[str, ...] = ()
    """Settings that must all be set. A route with keys is a documented API."""
    regions: frozenset[str] | None = None
    """None is any region."""
    opt_in: str | None = None
    """The argument that must allow a route whose terms are in doubt."""


@dataclass(frozen=True, slots=True)
class Platform:
    """`chains` are independent parts, such as a chart and theme searches. In each, the first working route serves."""

    name: str
    chains: tuple[tuple[Route, ...], ...]
    allowances: Mapping[str, Allowance] = field(default_factory=dict)
    regional: bool = True
    """False where the platform knows no regions, and is asked once."""
