"""Apply a mark or take it back, and return to the page that it was made on."""

from typing import cast, get_args

from flask import Blueprint
from werkzeug import Response
from werkzeug.exceptions import NotFound

from satirescout.board import parameters
from satirescout.board.context import back, current_board, undo_stack
from satirescout.library.marks import Mark, StaleChangeError

blueprint = Blueprint("marks", __name__)

# A form that names no state can only mark a story that has no mark to lose and no hold to release.
_UNMARKED = "none.open"


@blueprint.post("/mark")
def mark() -> Response:
    board, done = current_board(), undo_stack()
    chosen = cast(Mark, parameters.choice("mark", get_args(Mark)))
    state, seen = board.desk.state_of(board.named_story()), parameters.text("seen") or _UNMARKED
    try:
        event = board.desk.mark(state, chosen, seen)
    except StaleChangeError:
        return _to_page(done, stale=state.stored.key)
    if event is None:
        # A double click sends the form twice, and its Undo must still lead back to before the first.
        event = state.last_mark
        if event is None or (event.value, event.author) != (chosen, board.author):
            return _to_page(done, stale=state.stored.key)
    return _to_page([*(each for each in done if each != event.id), event.id])


@blueprint.post("/undo")
def undo() -> Response:
    board, done = current_board(), undo_stack()
    event = board.last_change()
    if event is None or (stored := board.library.stories.find(event.key)) is None:
        raise NotFound
    try:
        board.desk.undo(board.desk.state_of(stored), event)
    except StaleChangeError:
        return _to_page(done[:-1], stale=event.key)
    return _to_page(done[:-1])


def _to_page(done: list[str], stale: str | None = None) -> Response:
    return back(done=".".join(done) or None, stale=stale)
