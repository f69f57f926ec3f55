"""The marks made on the board, each kept with the mark that takes it back."""

import secrets
from dataclasses import dataclass
from datetime import datetime
from threading import Lock
from typing import cast

from satirescout.library.library import Library
from satirescout.library.marks import Mark
from satirescout.library.stories import StoredStory

_KEPT = 500


@dataclass(frozen=True, slots=True)
class Change:
    token: str
    key: str
    title: str
    mark: Mark
    before: Mark
    position: int
    """Of the story on the page where it was marked, from 1."""
    earlier: str
    """The token of the change that the page offered to undo until this one was made."""


def _standing(stored: StoredStory, mark: Mark) -> Mark:
    """A hold and a verdict are independent: this is the state of the one that `mark` is about."""
    if mark in ("cleared", "held"):
        return "held" if stored.is_held else "cleared"
    return cast(Mark, stored.verdict or "none")


class Changes:
    """Held in memory under tokens, so that no link can put a false notice on the board."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._changes: dict[str, Change] = {}
        self._lock = Lock()

    def find(self, token: str) -> Change | None:
        return self._changes.get(token)

    def make(self, stored: StoredStory, mark: Mark, now: datetime, position: int, earlier: str) -> Change:
        before = _standing(stored, mark)
        with self._lock:
            # A double click sends the form twice, and its Undo must still lead back to before the first.
            last = next(reversed(self._changes.values()), None)
            if last and (last.key, last.mark) == (stored.key, mark) and before == mark:
                return last
            self._library.marks.set(stored, mark, now)
            title = stored.story.title
            change = Change(secrets.token_hex(6), stored.key, title, mark, before, position, earlier)
            self._changes[change.token] = change
            if len(self._changes) > _KEPT:
                del self._changes[next(iter(self._changes))]
        return change

    def undo(self, token: str, now: datetime) -> Change | None:
        """None if the change is forgotten, or if the story has been marked otherwise since."""
        with self._lock:
            change = self._changes.get(token)
            stored = self._library.stories.find(change.key) if change else None
            if not change or not stored or _standing(stored, change.mark) != change.mark:
                return None
            self._library.marks.set(stored, change.before, now)
            return self._changes.pop(token)
