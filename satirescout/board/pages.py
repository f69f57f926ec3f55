"""What each address of the board shows or does."""

from contextlib import suppress
from functools import partial
from typing import Any, NoReturn, cast, get_args
from urllib.parse import urlencode

from flask import redirect, request
from werkzeug import Response
from werkzeug.exceptions import Conflict, NotFound

from satirescout.board.csrf import own_address
from satirescout.board.health import SPIDERS, full_marks, health_of
from satirescout.board.undo import Changes
from satirescout.core.config import Config
from satirescout.core.errors import UsageError
from satirescout.library.keys import key_of_id, key_of_spelling
from satirescout.library.library import Library
from satirescout.library.marks import Mark
from satirescout.library.stories import Search, State, StoredStory
from satirescout.records.kinds import story_kinds
from satirescout.reports.i18n import Phrases
from satirescout.reports.shortlist.documents import CardWords
from satirescout.reports.shortlist.entries import story_ref
from satirescout.reports.shortlist.ranking import build_shortlist, entry_for
from satirescout.reports.templating import render
from satirescout.reports.trend_report import TrendReport, latest_report

PAGE_SIZE = 25
_KINDS = tuple(story_kinds())
_TRENDS_EACH = 10
_MOST_DIGITS = 7
_LONGEST_SEARCH = 1000


class Pages:
    def __init__(self, library: Library, config: Config, top: int) -> None:
        self._library, self._config, self._top = library, config, top
        self._t = Phrases(config.lang)
        self._changes = Changes(library)

    def shortlist(self) -> str:
        shortlist = build_shortlist(self._library, self._config, self._top)
        leads = [self._library.stories.find(key_of_id(entry.id)) for entry in shortlist.entries]
        return self._page("board_shortlist.html", shortlist=shortlist, leads=leads)

    def holds(self) -> str:
        return self._page("board_holds.html", **self._listing(Search(state="held")))

    def library(self) -> str:
        stories = self._library.stories
        search = Search(
            words=self._words(),
            kind=self._choice("kind", ("", *_KINDS)),
            source=self._text("source"),
            conflict=self._text("conflict"),
            state=cast(State, self._choice("state", ("", *get_args(State)))),
        )
        choices = {
            "kind": _KINDS,
            "source": stories.choices("source"),
            "conflict": stories.choices("conflict"),
            "state": get_args(State),
        }
        return self._page(
            "board_library.html",
            search=search,
            is_filtered=search != Search(),
            choices=choices,
            **self._listing(search),
        )

    def story(self) -> str:
        stored = self._named_story()
        entry = entry_for(self._library, self._config, stored)
        return self._page("board_story.html", stored=stored, entry=entry)

    def trends(self) -> str:
        report = latest_report(self._library, self._config.lang) or TrendReport([], lang=self._config.lang)
        return self._page("trends.html", frame="board.html", report=report, top=_TRENDS_EACH)

    def health(self) -> str:
        return self._page("board_health.html", spiders=[health_of(self._library, name) for name in SPIDERS])

    def mark(self) -> Response:
        mark = cast(Mark, self._choice("mark", get_args(Mark)))
        change = self._changes.make(
            self._named_story(), mark, self._config.now(), self._number("position"), self._text("done")
        )
        return self._back(change.token, change.position)

    def undo(self) -> Response:
        change = self._changes.undo(self._text("done"), self._config.now())
        if change is None:
            raise Conflict
        return self._back(change.earlier, change.position)

    def _back(self, token: str, position: int) -> Response:
        """To the same place in the list, where the next story now is if this one has left it."""
        address = own_address(self._text("back"), done=token or None)
        return redirect(f"{address}#story-{position}", 303)

    def _page(self, template: str, **values: Any) -> str:
        return render(
            template,
            self._config.lang,
            path=request.path,
            here=partial(own_address, request.full_path, done=None),
            held=self._library.stories.count_held(),
            change=self._changes.find(self._text("done")),
            words=CardWords(self._t),
            story_address=lambda story_id: "/story?" + urlencode({"id": story_id}),
            story_ref=story_ref,
            full_marks=full_marks,
            **values,
        )

    def _listing(self, search: Search) -> dict[str, Any]:
        page = self._number("page")
        # One more than fits says whether there is a next page, without counting every match.
        found = self._library.stories.search(search, (page - 1) * PAGE_SIZE, PAGE_SIZE + 1)
        return {"found": found[:PAGE_SIZE], "page": page, "has_more": len(found) > PAGE_SIZE}

    def _named_story(self) -> StoredStory:
        story_id = self._text("id")
        for key_of in (key_of_id, key_of_spelling):
            with suppress(ValueError):
                key = key_of(story_id)
                if stored := self._library.stories.find(key):
                    return stored
        raise NotFound

    def _text(self, name: str) -> str:
        return request.values.get(name, "").replace("\0", "").strip()

    def _words(self) -> str:
        words = self._text("q")
        if len(words) > _LONGEST_SEARCH:
            self._refuse("long_search", most=str(_LONGEST_SEARCH))
        return words

    def _choice(self, name: str, choices: tuple[str, ...]) -> str:
        value = self._text(name)
        if value not in choices:
            self._refuse("bad_choice", name=name, choices=self._t.listed(list(filter(None, choices))))
        return value

    def _number(self, name: str) -> int:
        value = self._text(name) or "1"
        if not value.isdecimal() or len(value) > _MOST_DIGITS or int(value) < 1:
            self._refuse("bad_number", name=name, most="9" * _MOST_DIGITS)
        return int(value)

    def _refuse(self, phrase: str, **values: str) -> NoReturn:
        raise UsageError(self._t(f"problem.{phrase}", **values))
