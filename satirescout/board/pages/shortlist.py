"""Show today's shortlist, or the one for a brief."""

from flask import Blueprint

from satirescout.board import parameters
from satirescout.board.context import current_board, undo_stack
from satirescout.board.pages.outlines import outline_job
from satirescout.library.keys import key_of_id
from satirescout.library.marks import USED_OR_REJECTED
from satirescout.library.search.filters import LONGEST_QUERY
from satirescout.reports.desk.states import states_of
from satirescout.reports.shortlist.outlines import attach_outlines
from satirescout.reports.shortlist.ranking import build_shortlist, entry_for

blueprint = Blueprint("shortlist", __name__)


@blueprint.get("/")
def show() -> str:
    board = current_board()
    library, notice = board.library, board.notice()
    # Marks made since the page was opened teach nothing yet, or each would reorder the list under the cursor.
    just_marked = {event.key for event in map(library.activity.find, undo_stack()) if event}
    brief = parameters.text("brief", LONGEST_QUERY) or None
    shortlist = build_shortlist(library, board.config, board.top, brief=brief, unlearned=just_marked)
    # A scout may have pushed the story that was just marked off the list. It must not vanish from under the cursor.
    if notice and notice.state.verdict not in USED_OR_REJECTED and not notice.state.cluster.is_held:
        listed = {key_of_id(entry.id) for entry in shortlist.every_entry}
        if not listed & notice.state.verdicts.keys():
            shortlist.entries.append(entry_for(library, board.config, notice.state.cluster.lead))
    job = outline_job("shortlist", brief or "")
    attach_outlines(shortlist.every_entry, library, board.config.lang)
    ids = [each.id for entry in shortlist.every_entry for each in (entry, *entry.copies, *entry.episodes)]
    states = states_of(library, library.stories.find_all(map(key_of_id, ids)))
    by_id = {state.stored.story.id: state for state in states}
    return board.page("board_shortlist.html", shortlist=shortlist, states=by_id, job=job)
