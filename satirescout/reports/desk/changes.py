"""Apply a mark, note, assignment or result to a story, unless it was made on a state that has since changed."""

import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal
from typing import cast
from urllib.parse import urlsplit

from satirescout.analysis.ranking import Weights
from satirescout.core.config import Config
from satirescout.core.errors import UsageError
from satirescout.library.activity import Action, Event
from satirescout.library.clearances import review_version
from satirescout.library.library import Library
from satirescout.library.marks import HOLD_MARKS, Mark, StaleChangeError
from satirescout.library.stories import StoredStory
from satirescout.library.users import LONGEST_NAME
from satirescout.reports.desk.states import StoryState, states_of
from satirescout.reports.i18n import Phrases

LONGEST_NOTE, LONGEST_LINK = 5000, 2000
# The shortlist finds copies among about as many of the best.
_NEARBY = 120
_VIEWS = re.compile(r"([0-9]{1,3}(?:[, ][0-9]{3}){1,4}|[0-9]{1,13})(?:(\.[0-9]{1,3})? ?([kmbw万亿]))?")
_SCALES = {None: 1, "k": 10**3, "m": 10**6, "b": 10**9, "w": 10**4, "万": 10**4, "亿": 10**8}
_MOST_VIEWS = 10**13


@dataclass(frozen=True, slots=True)
class Desk:
    """Apply one person's changes to the library."""

    library: Library
    config: Config
    author: str | None = None

    def state_of(self, stored: StoredStory) -> StoryState:
        """Return the story's state, with every copy that the shortlist would find."""
        weights = self.config.file.table("ranking", Weights, Weights())
        best = self.library.stories.best(weights, self.config.now(), _NEARBY)
        return states_of(self.library, [stored], best)[0]

    def fresh_state(self, stored: StoredStory) -> StoryState:
        """Return the state of a story that may have been marked since it was loaded."""
        return self.state_of(self.library.stories.find(stored.key) or stored)

    def mark(self, state: StoryState, mark: Mark, seen: str | None = None) -> Event | None:
        """Mark the story with its copies and episodes. Return None if it has that mark already.

        `seen` is the `StoryState.seen` that the mark was made on, or its first parts.
        """
        before = _current_mark(state, mark)
        if before == mark and (mark in HOLD_MARKS or len(set(state.verdicts.values())) == 1):
            return None
        if mark in HOLD_MARKS and not state.flags:
            return None
        self.check_seen(state, mark, seen)
        return self.library.marks.set(
            state.stored,
            mark,
            self.config.now(),
            author=self.author,
            before=before,
            along=state.others,
            expected=state.verdicts,
        )

    def check_seen(self, state: StoryState, mark: Mark, seen: str | None) -> None:
        """Raise StaleChangeError unless the story is as it was seen."""
        # New comments do not outdate a verdict, but a clearance is for the very text that was shown.
        named = seen.split(".")[: 3 if mark == "cleared" else 2] if seen else []
        if named != state.seen.split(".")[: len(named)]:
            raise StaleChangeError(self.describe_stale(state))

    def undo(self, state: StoryState, event: Event) -> None:
        """Take a mark back, unless the story has been marked otherwise or its evidence has changed."""
        current = _current_mark(state, event.value)
        has_changed = event.before == "cleared" and event.version != review_version(state.stored.story)
        if event.before is None or (current != event.before and (current != event.value or has_changed)):
            raise StaleChangeError(self.describe_stale(state))
        self.mark(state, cast(Mark, event.before))

    def note(self, state: StoryState, text: str) -> None:
        text = text.replace("\r\n", "\n").replace("\0", "").encode(errors="replace").decode().strip()
        if not 0 < len(text) <= LONGEST_NOTE:
            raise self._refusal("note", most=f"{LONGEST_NOTE:,}")
        last = state.production.notes[-1:]
        # A double click sends a form twice.
        if [(note.value, note.author) for note in last] != [(text, self.author)]:
            self._log(state, {"note": text})

    def assign(self, state: StoryState, name: str) -> None:
        """Give the story to a writer, or to nobody if the name is empty. An unmarked story is starred."""
        name = " ".join(name.split())
        if len(name) > LONGEST_NAME or not name.isprintable():
            raise self._refusal("name", most=LONGEST_NAME)
        if name and state.verdict == "rejected":
            raise self._refusal("rejected")
        if name and state.verdict is None:
            self.mark(state, "starred")
        if name != (state.production.assignee or ""):
            self._log(state, {"assignee": name})

    def record_result(self, state: StoryState, link: str | None, views: str | None) -> None:
        """Store a produced story's link and views, and mark it used. None leaves one as it is; "" removes it."""
        production = state.production
        given: dict[Action, str] = {}
        if link is not None and (link := self._link(link)) != (production.link or ""):
            given["link"] = link
        if views is not None and (views := self._views(views)) != _text_of(production.views):
            given["views"] = views
        if (link or views) and state.verdict == "rejected":
            raise self._refusal("rejected")
        if link or views:
            self.mark(state, "used")
        self._log(state, given)

    def describe_stale(self, state: StoryState) -> str:
        """Say what the story's state is now, and who last marked it."""
        t = Phrases(self.config.lang)
        words = [t("stale.unchanged"), t(f"stale.{state.verdict or 'none'}")]
        if state.stored.is_held:
            words.append(t("stale.held"))
        if event := state.last_mark:
            by = "by" if event.author else "at"
            words.append(t(f"stale.{by}", author=event.author, time=f"{event.time:%Y-%m-%d %H:%M}"))
        return t("common.space").join(words)

    def _link(self, link: str) -> str:
        link = link.strip()
        try:
            parts = urlsplit(link)
            is_web = parts.scheme in ("http", "https") and parts.hostname and " " not in link
        except ValueError:
            is_web = False
        if link and not (is_web and link.isprintable() and len(link) <= LONGEST_LINK):
            raise self._refusal("link", most=f"{LONGEST_LINK:,}")
        return link

    def _views(self, views: str) -> str:
        """Read a count as platforms show it: 12,400, 1.2M or 35万."""
        if not (views := unicodedata.normalize("NFKC", views).strip().lower()):
            return ""
        if found := _VIEWS.fullmatch(views):
            count = int(Decimal(re.sub("[, ]", "", found[1]) + (found[2] or "")) * _SCALES[found[3]])
            if count < _MOST_VIEWS:
                return str(count)
        raise self._refusal("views")

    def _log(self, state: StoryState, values: dict[Action, str]) -> None:
        at, key = int(self.config.now().timestamp()), state.stored.key
        self.library.activity.add(
            *(Event(key, name, value, at, self.author) for name, value in values.items())
        )

    def _refusal(self, phrase: str, **values: object) -> UsageError:
        return UsageError(Phrases(self.config.lang)(f"refusal.{phrase}", **values))


def _current_mark(state: StoryState, like: str) -> str:
    """A hold and a verdict are independent: return the state of the one that a mark is about."""
    if like in HOLD_MARKS:
        return "held" if state.stored.is_held else "cleared"
    return state.verdict or "none"


def _text_of(views: int | None) -> str:
    return "" if views is None else str(views)
