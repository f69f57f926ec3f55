"""Show each source's state, with a failure's cause, remedy and command, and chart each spider's grades."""

from dataclasses import dataclass

from flask import Blueprint
from werkzeug import Response

from satirescout.board import parameters
from satirescout.board.context import back, current_board, full_marks
from satirescout.board.remedies import remedy_for, repeat_command
from satirescout.records.run import Run
from satirescout.reports.source_health import dismiss, health_of, open_failures

blueprint = Blueprint("health", __name__)


@dataclass(frozen=True, slots=True)
class Point:
    """`across` and `down` are percentages, so that the chart fits any width and its text keeps its size."""

    across: float
    down: float
    run: Run


@blueprint.get("/health")
def show() -> str:
    board = current_board()
    return board.page(
        "board_health.html",
        spiders=health_of(board.library),
        points_of=_points,
        remedy_for=remedy_for,
        repeat_command=repeat_command,
    )


@blueprint.post("/health/dismiss")
def dismiss_failure() -> Response:
    board = current_board()
    # Naming the run spares a failure that has come since the page was drawn.
    for source in open_failures(board.library):
        if (source.key, source.run.run_id) == (parameters.text("source"), parameters.text("run")):
            dismiss(board.library, source, board.config.now(), board.author)
    return back()


def _points(runs: list[Run]) -> list[Point]:
    shares = [
        (run, run.grade.total / full_marks(run.grade.rubric))
        for run in runs
        if run.grade and run.grade.total is not None
    ]
    steps = len(shares) - 1
    return [
        Point(round(100 * step / steps, 2) if steps else 50, round(100 - 100 * share, 2), run)
        for step, (run, share) in enumerate(shares)
    ]
