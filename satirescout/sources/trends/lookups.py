"""Run a route's independent look-ups, so that one refusal does not lose the rest."""

from collections.abc import Iterator
from contextlib import contextmanager

from satirescout.sources.exchange import Refusal
from satirescout.sources.trends.model import Session


class Lookups:
    """`closed` turns true when a refusal, such as a bad key, would meet every further look-up too."""

    def __init__(self, session: Session) -> None:
        self.closed = False
        self._session = session
        self._served = False
        self._refused: list[tuple[str, Refusal, bool]] = []

    @contextmanager
    def attempt(self, part: str, *, named: bool = False) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self._refused.append((part, refusal, named))
            self.closed = refusal.site_wide or refusal.final
        else:
            self._served = True

    def report_refusals(self) -> None:
        """Report the refused parts. If none was served, raise the last refusal as the route's own."""
        failure = self._refused.pop()[1] if self._refused and not self._served else None
        for part, refusal, named in self._refused:
            self._session.missed(part, refusal, named=named)
        if failure:
            raise failure
