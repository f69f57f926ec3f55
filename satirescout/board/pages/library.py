"""Search and filter every stored story."""

from typing import cast, get_args

from flask import Blueprint
from werkzeug.exceptions import NotFound

from satirescout.analysis.drama import DRAMA_TAGS
from satirescout.analysis.reader.outputs import TROPES
from satirescout.board import parameters
from satirescout.board.context import current_board
from satirescout.board.paging import PAGE_SIZE
from satirescout.library.search.filters import LONGEST_QUERY, Search, State
from satirescout.records.kinds import story_kinds
from satirescout.reports.desk.states import find_story
from satirescout.reports.search import describe_backlog, describe_count, hits, resembling
from satirescout.reports.shortlist.briefs import theme_brief
from satirescout.reports.shortlist.outlines import outlines_of

blueprint = Blueprint("library", __name__)


@blueprint.get("/library")
def show() -> str:
    board = current_board()
    library, page = board.library, parameters.number("page")
    choices = {
        "trope": TROPES,
        "tag": DRAMA_TAGS,
        "source": library.stories.choices("source"),
        "state": get_args(State),
        "conflict": library.stories.choices("conflict"),
        "kind": tuple(story_kinds()),
    }
    search = Search(
        words=parameters.text("q", LONGEST_QUERY) or theme_brief(parameters.text("theme", LONGEST_QUERY)),
        kind=parameters.choice("kind", ("", *choices["kind"])),
        source=parameters.text("source"),
        conflict=parameters.text("conflict"),
        trope=parameters.choice("trope", ("", *TROPES)),
        tag=parameters.choice("tag", ("", *DRAMA_TAGS)),
        state=cast(State, parameters.choice("state", ("", *choices["state"]))),
        since=parameters.day("since"),
        until=parameters.day("until"),
    )
    has_filters, example = search != Search(search.words), None
    if like := parameters.text("like"):
        if (example := find_story(library, like)) is None:
            raise NotFound
        search = resembling(search, library, example)
    results = library.search.find(search)
    found = hits(library, search, results, (page - 1) * PAGE_SIZE, PAGE_SIZE)
    return board.page(
        "board_library.html",
        search=search,
        example=example,
        has_filters=has_filters,
        is_filtered=search != Search(),
        choices=choices,
        counted=describe_count(results, search, board.t),
        backlog=list(describe_backlog(results, board.t)),
        found=found,
        outlines=outlines_of([hit.state for hit in found], library, board.config.lang),
        page=page,
        has_more=len(results.numbers) > page * PAGE_SIZE,
    )
