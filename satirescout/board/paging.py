"""Split a list of stories into pages, and give each story its state."""

from collections.abc import Callable
from typing import Any

from satirescout.board import parameters
from satirescout.board.context import current_board
from satirescout.library.stories import StoredStory
from satirescout.reports.desk.states import states_of

PAGE_SIZE = 25


def paged(fetch: Callable[[int, int], list[StoredStory]]) -> dict[str, Any]:
    """Return the values that a listing's template needs. `fetch` takes the start and the count."""
    page = parameters.number("page")
    # One more than fits says whether there is a next page, without counting every match.
    found = fetch((page - 1) * PAGE_SIZE, PAGE_SIZE + 1)
    states = states_of(current_board().library, found[:PAGE_SIZE])
    return {"found": states, "page": page, "has_more": len(found) > PAGE_SIZE}
