"""List the picks by stage, and give the starred ones as a file."""

from datetime import timedelta
from typing import get_args

from flask import Blueprint
from werkzeug import Response

from satirescout.board import parameters
from satirescout.board.context import current_board
from satirescout.board.downloads import attachment
from satirescout.board.pages.outlines import outline_job
from satirescout.reports.desk.picks import picks, removed_picks, starred_shortlist, writers
from satirescout.reports.desk.states import Stage
from satirescout.reports.shortlist.documents import render_shortlist
from satirescout.reports.shortlist.outlines import attach_outlines, outlines_of

blueprint = Blueprint("picks", __name__)

# Used stories only pile up. The library page has them all.
_MOST_USED = 300
_WITHDRAWALS_SHOWN = timedelta(days=30)
_FORMATS = ("docx", "xlsx", "html")


@blueprint.get("/picks")
def show() -> str:
    board, assignee = current_board(), parameters.text("assignee")
    states = picks(board.library, "starred") + picks(board.library, "used", _MOST_USED)
    shown = [state for state in states if assignee in ("", state.production.assignee)]
    job, outlines = outline_job("starred"), outlines_of(states, board.library, board.config.lang)
    starred = [state for state in states if state.verdict == "starred"]
    return board.page(
        "board_picks.html",
        stages={stage: [state for state in shown if state.stage == stage] for stage in get_args(Stage)},
        assignees=sorted({state.production.assignee or "" for state in states} - {""}, key=str.casefold),
        assignee=assignee,
        has_picks=bool(states),
        writers=writers(board.library),
        removed=removed_picks(board.library),
        withdrawn=board.library.records.withdrawn_stars(board.config.now() - _WITHDRAWALS_SHOWN),
        has_starred=bool(starred),
        job=job,
        outlines=outlines,
        unwritten=sum(not (state.cluster.is_held or state.stored.key in outlines) for state in starred),
        has_older=list(board.library.marks.verdicts().values()).count("used") > _MOST_USED,
        formats=_FORMATS,
    )


@blueprint.get("/picks/download")
def download() -> Response:
    board, form = current_board(), parameters.choice("format", _FORMATS)
    shortlist = starred_shortlist(board.library, board.config)
    attach_outlines(shortlist.entries, board.library, board.config.lang)
    content = render_shortlist(shortlist, form, board.config.lang)
    return attachment(content, f"starred-{shortlist.made_at:%Y-%m-%d}", form)
