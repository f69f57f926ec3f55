"""Give each request the library, the config in its reader's language, its author, and a way to render a page."""

from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, cast, get_args
from urllib.parse import parse_qsl, urlencode

from flask import current_app, g, redirect, request
from werkzeug import Response
from werkzeug.exceptions import NotFound

from satirescout.board import parameters
from satirescout.board.jobs import Jobs
from satirescout.core.config import Config, Language
from satirescout.library.activity import Event
from satirescout.library.library import Library
from satirescout.library.marks import HOLD_MARKS
from satirescout.library.stories import StoredStory
from satirescout.reports.desk.changes import Desk
from satirescout.reports.desk.states import StoryState, find_story, states_of
from satirescout.reports.i18n import Phrases
from satirescout.reports.shortlist.documents import CardWords
from satirescout.reports.shortlist.entries import story_ref
from satirescout.reports.source_health import open_failures
from satirescout.reports.templating import render

LANGUAGE_COOKIE = "satirescout_lang"
_MOST_UNDONE = 20


@dataclass(frozen=True, slots=True)
class Notice:
    """What the last change did, or why it did nothing."""

    state: StoryState
    event: Event | None = None
    refusal: str = ""

    @property
    def taken_along(self) -> list[StoredStory]:
        return self.state.others if self.event and self.event.value not in HOLD_MARKS else []


@dataclass
class Board:
    library: Library
    settings: Config
    top: int

    def __post_init__(self) -> None:
        self.jobs = Jobs(self.settings.llm_concurrency)

    @cached_property
    def _configs(self) -> dict[str, Config]:
        return {lang: self.settings.model_copy(update={"lang": lang}) for lang in get_args(Language)}

    @property
    def config(self) -> Config:
        """The config, in the language that this browser has chosen."""
        return self._configs.get(request.cookies.get(LANGUAGE_COOKIE, ""), self.settings)

    @property
    def t(self) -> Phrases:
        return Phrases(self.config.lang)

    @property
    def author(self) -> str | None:
        """Who is logged in. None on a board without a log-in."""
        return cast(str | None, g.get("author"))

    @property
    def desk(self) -> Desk:
        return Desk(self.library, self.config, self.author)

    def named_story(self) -> StoredStory:
        """Return the story that the `id` parameter names, or answer 404."""
        if stored := find_story(self.library, parameters.text("id")):
            return stored
        raise NotFound

    def notice(self) -> Notice | None:
        """Word a notice from the library. The address holds only ids, so no link can forge the words."""
        if "notice" not in g:
            g.notice = None
            if state := self._story(parameters.text("stale")):
                g.notice = Notice(state, refusal=self.desk.describe_stale(state))
            elif (event := self.last_change()) and (state := self._story(event.key)):
                g.notice = Notice(state, event)
        return cast(Notice | None, g.notice)

    def last_change(self) -> Event | None:
        event = self.library.activity.find(undo_stack()[-1]) if undo_stack() else None
        return event if event and event.action == "mark" else None

    def page(self, template: str, **values: Any) -> str:
        """Render a template that extends board.html."""
        return self.bare_page(
            template,
            held=self.library.stories.count_held(),
            failing=len(open_failures(self.library)),
            notice=self.notice(),
            done=".".join(undo_stack()),
            words=CardWords(self.t),
            story_address=story_address,
            story_ref=story_ref,
            full_marks=full_marks,
            **values,
        )

    def bare_page(self, template: str, **values: Any) -> str:
        """Render a template without reading the library."""
        here = partial(own_address, request.full_path, done=None, stale=None)
        frame = {"path": request.path, "here": here, "author": self.author, "csrf_token": g.get("form_token")}
        return render(
            template, self.config.lang, **{"held": 0, "failing": 0, "notice": None} | frame | values
        )

    def _story(self, key: str) -> StoryState | None:
        stored = self.library.stories.find(key) if key else None
        if stored is None:
            return None
        # Only a copy that the last mark reached need be named, and that one now has a mark to be found by.
        return states_of(self.library, [stored])[0]


def current_board() -> Board:
    return cast(Board, current_app.extensions["satirescout"])


def full_marks(rubric: str) -> int:
    return 10 if rubric == "satire" else 100


def story_address(story_id: str, page: str = "/story") -> str:
    return f"{page}?{urlencode({'id': story_id})}"


def undo_stack() -> list[str]:
    """Return the ids of the marks that were made since this page was opened, oldest first."""
    return list(filter(None, parameters.text("done").split(".")))[-_MOST_UNDONE:]


def own_address(address: str, **changes: object) -> str:
    """Return `address` if it is a page of the board, else the first page. A change to None drops a parameter."""
    path, _, query = address.partition("?")
    if not any(
        rule.rule == path and "GET" in (rule.methods or ()) for rule in current_app.url_map.iter_rules()
    ):
        path, query = "/", ""
    values = {**dict(parse_qsl(query)), **changes}
    query = urlencode({name: value for name, value in values.items() if value is not None})
    return f"{path}?{query}" if query else path


def back(**changes: object) -> Response:
    """Redirect to the page that a form was on, at the place of its story."""
    position = parameters.text("position")
    anchor = f"#story-{position}" if position.isascii() and position.isdigit() else ""
    return redirect(own_address(parameters.text("back"), **changes) + anchor[:14], 303)
