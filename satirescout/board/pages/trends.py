"""Show the latest trend report."""

from flask import Blueprint

from satirescout.board.context import current_board
from satirescout.reports.trend_report import TrendReport, latest_report

blueprint = Blueprint("trends", __name__)

_TRENDS_EACH = 10


@blueprint.get("/trends")
def show() -> str:
    board = current_board()
    lang = board.config.lang
    report = latest_report(board.library, lang) or TrendReport([], lang=lang)
    return board.page("trends.html", frame="board.html", report=report, top=_TRENDS_EACH)
