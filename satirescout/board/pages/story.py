"""Show one story whole, and take its notes, its assignee and its result."""

from flask import Blueprint
from werkzeug import Response
from werkzeug.exceptions import NotFound

from satirescout.board import parameters
from satirescout.board.context import back, current_board
from satirescout.board.pages.outlines import outline_job
from satirescout.library.marks import StaleChangeError
from satirescout.library.users import LONGEST_NAME
from satirescout.reports.desk.changes import LONGEST_NOTE
from satirescout.reports.desk.history import describe_event
from satirescout.reports.desk.picks import writers
from satirescout.reports.shortlist.outlines import attach_outlines
from satirescout.reports.shortlist.ranking import entry_for

blueprint = Blueprint("story", __name__)


@blueprint.get("/story")
def show() -> str:
    board = current_board()
    stored = board.named_story()
    entry, job = entry_for(board.library, board.config, stored), outline_job("story", stored.story.id)
    attach_outlines([entry], board.library, board.config.lang)
    return board.page(
        "board_story.html",
        state=board.desk.state_of(stored),
        entry=entry,
        job=job,
        writers=writers(board.library),
        describe_event=describe_event,
        longest_name=LONGEST_NAME,
        longest_note=LONGEST_NOTE,
    )


@blueprint.post("/note")
def add_note() -> Response:
    board = current_board()
    board.desk.note(board.desk.state_of(board.named_story()), parameters.text("note"))
    return back()


@blueprint.post("/note/remove")
def remove_note() -> Response:
    activity, note_id = current_board().library.activity, parameters.text("note")
    if activity.find(note_id) is None:
        raise NotFound
    activity.remove_note(note_id)
    return back()


@blueprint.post("/assign")
def assign() -> Response:
    board = current_board()
    state = board.desk.state_of(board.named_story())
    if (name := _edited("assignee", state.production.assignee)) is not None:
        board.desk.assign(state, name)
    return back()


@blueprint.post("/result")
def record_result() -> Response:
    board = current_board()
    state = board.desk.state_of(board.named_story())
    link, views = _edited("link", state.production.link), _edited("views", state.production.views)
    board.desk.record_result(state, link, views)
    return back()


def _edited(name: str, current: str | int | None) -> str | None:
    """Return a field's value if it was edited, and refuse to overwrite what a colleague has entered since."""
    typed, shown = parameters.text(name), parameters.text(f"{name}_seen")
    now = "" if current is None else str(current)
    if typed in (shown, now):
        return None
    if shown != now:
        t = current_board().t
        raise StaleChangeError(t("stale.field", field=t(f"desk.{name}"), value=now or t("desk.nothing")))
    return typed
