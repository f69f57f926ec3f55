"""Start the language model on the outlines that a page lacks, which in Chinese have a title and a synopsis."""

from dataclasses import dataclass

from flask import Blueprint
from werkzeug import Response

from satirescout.analysis.llm import require_endpoint
from satirescout.board import parameters
from satirescout.board.context import back, current_board
from satirescout.core.errors import UsageError
from satirescout.library.search.filters import LONGEST_QUERY
from satirescout.reports.desk.picks import starred_shortlist
from satirescout.reports.shortlist.outlines import add_outlines, wants_outlines
from satirescout.reports.shortlist.ranking import build_shortlist, entry_for

blueprint = Blueprint("outlines", __name__)


@dataclass(frozen=True, slots=True)
class OutlineJob:
    scope: str
    subject: str
    """The brief of a shortlist, or the id of a story."""
    model: str | None
    """None if no outlines are wanted."""
    is_running: bool
    failure: str | None


def outline_job(scope: str, subject: str = "") -> OutlineJob:
    """Call this before reading the outlines, or a job that ends in between would show no result."""
    board = current_board()
    jobs, name = board.jobs.snapshot(), (scope, subject, board.config.lang)
    model = board.config.llm_model if wants_outlines(board.config) else None
    return OutlineJob(scope, subject, model, name in jobs.running, jobs.failures.get(name))


@blueprint.post("/outlines")
def generate() -> Response:
    board = current_board()
    library, config = board.library, board.config
    require_endpoint(config)
    scope = parameters.choice("scope", ("shortlist", "starred", "story"))
    subject = parameters.text("id") if scope == "story" else parameters.text("brief", LONGEST_QUERY)
    state = board.desk.state_of(board.named_story()) if scope == "story" else None
    if state and (state.stored.is_held or state.cluster.is_held):
        raise UsageError(board.t("pack.held"))

    def work() -> str | None:
        if state:
            entries = [entry_for(library, config, state.stored)]
        elif scope == "starred":
            entries = starred_shortlist(library, config).entries
        else:
            entries = build_shortlist(library, config, board.top, brief=subject or None).every_entry
        return next(iter(add_outlines(entries, library, config)), None)

    board.jobs.start((scope, subject, config.lang), work)
    return back()
