"""List the flagged stories, best first: those that wait for a review, or those that were cleared."""

from functools import partial

from flask import Blueprint

from satirescout.analysis.ranking import Weights, freshness, score
from satirescout.board import parameters
from satirescout.board.context import current_board
from satirescout.board.paging import paged
from satirescout.library.stories import StoredStory

blueprint = Blueprint("holds", __name__)


@blueprint.get("/holds")
def show() -> str:
    board = current_board()
    stories, config = board.library.stories, board.config
    is_cleared = parameters.choice("state", ("", "held", "cleared")) == "cleared"
    weights = config.file.table("ranking", Weights, Weights())
    now = config.now()

    def score_of(stored: StoredStory) -> float:
        """Score the story alone, as the list is sorted: without what an update or a rising theme would add."""
        age = None if stored.published_at is None else now.timestamp() - stored.published_at
        return score(stored.features, freshness(age, weights), False, weights)

    return board.page(
        "board_holds.html",
        is_cleared=is_cleared,
        cleared=stories.count_held(cleared=True),
        score_of=score_of,
        **paged(partial(stories.best_held, weights, now, cleared=is_cleared)),
    )
