"""Show a story's writer's pack, give it as a file, and start the language model on its treatment."""

import re

from flask import Blueprint
from werkzeug import Response

from satirescout.analysis.llm import require_endpoint
from satirescout.board import parameters
from satirescout.board.context import back, current_board
from satirescout.board.downloads import attachment
from satirescout.core.errors import UsageError
from satirescout.records.treatment import FEWEST_EPISODES, MOST_EPISODES
from satirescout.reports.treatment.documents import FORMATS, render_packs
from satirescout.reports.treatment.generation import add_treatments, usual_episodes
from satirescout.reports.treatment.pack import Pack, build_pack, refuse_if_withdrawn
from satirescout.reports.treatment.wording import PackWords

blueprint = Blueprint("treatment", __name__)


@blueprint.get("/treatment")
def show() -> str:
    board = current_board()
    jobs, pack = board.jobs.snapshot(), _named_pack()
    pack.failure = jobs.failures.get(_job_name(pack))
    return board.page(
        "board_treatment.html",
        pack=pack,
        pack_words=PackWords(board.t),
        story_id=parameters.text("id"),
        formats=FORMATS,
        model=board.config.llm_model,
        is_running=_job_name(pack) in jobs.running,
        episodes=usual_episodes(pack),
        episode_range=(FEWEST_EPISODES, MOST_EPISODES),
    )


@blueprint.get("/treatment/download")
def download() -> Response:
    form, pack = parameters.choice("format", FORMATS), _named_pack()
    content = render_packs([pack], form, current_board().config.lang)
    name = re.sub(r"[^A-Za-z0-9]+", "-", pack.entry.id)[-60:].strip("-")
    prefix = "HELD-" if pack.is_held else ""
    return attachment(content, f"{prefix}treatment-{name}", form)


@blueprint.post("/treatment/generate")
def generate() -> Response:
    board, pack = current_board(), _named_pack()
    library, config = board.library, board.config
    episodes = parameters.number("episodes") if parameters.text("episodes") else None
    if episodes is not None and not FEWEST_EPISODES <= episodes <= MOST_EPISODES:
        raise UsageError(board.t("pack.bad_count", fewest=FEWEST_EPISODES, most=MOST_EPISODES))
    if pack.is_held:
        raise UsageError(board.t("pack.held"))
    require_endpoint(config)

    def work() -> str | None:
        add_treatments([pack], library, config, episodes)
        return pack.failure

    board.jobs.start(_job_name(pack), work)
    return back()


def _named_pack() -> Pack:
    board = current_board()
    refuse_if_withdrawn(board.library, parameters.text("id"), board.t)
    return build_pack(board.library, board.config, board.named_story())


def _job_name(pack: Pack) -> tuple[str, str, str]:
    return "treatment", pack.parts[0].key, current_board().config.lang
