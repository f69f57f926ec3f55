"""Search and filter every stored story."""

from functools import partial
from typing import cast, get_args

from flask import Blueprint

from satirescout.board import parameters
from satirescout.board.context import current_board
from satirescout.board.paging import paged
from satirescout.library.stories import Search, State
from satirescout.records.kinds import story_kinds

blueprint = Blueprint("library", __name__)

_LONGEST_SEARCH = 1000


@blueprint.get("/library")
def show() -> str:
    board = current_board()
    stories, kinds = board.library.stories, tuple(story_kinds())
    search = Search(
        words=parameters.text("q", _LONGEST_SEARCH),
        kind=parameters.choice("kind", ("", *kinds)),
        source=parameters.text("source"),
        conflict=parameters.text("conflict"),
        state=cast(State, parameters.choice("state", ("", *get_args(State)))),
    )
    choices = {
        "kind": kinds,
        "source": stories.choices("source"),
        "conflict": stories.choices("conflict"),
        "state": get_args(State),
    }
    return board.page(
        "board_library.html",
        search=search,
        is_filtered=search != Search(),
        choices=choices,
        **paged(partial(stories.search, search)),
    )
