"""`satirescout treatment`: write a story's writer's pack."""

import sys
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from satirescout.cli.interrupts import stopped_with
from satirescout.cli.options import Json, Output, format_of
from satirescout.core.errors import ExitStatus, UsageError

if TYPE_CHECKING:
    from satirescout.reports.treatment.pack import Pack


class Lang(StrEnum):
    EN = "en"
    ZH = "zh"


@stopped_with("stopped before the pack was written; finished treatments are kept in the library")
def treatment(
    ids: Annotated[list[str], typer.Argument(metavar="ID...", help="Stories' ids or URLs.")],
    form: Annotated[str | None, typer.Option("--format", metavar="md|html|docx|json")] = None,
    output: Output = None,
    as_json: Json = False,
    lang: Annotated[
        Lang | None, typer.Option(case_sensitive=False, help="Instead of SATIRESCOUT_LANG.")
    ] = None,
    episodes: Annotated[
        int | None, typer.Option(min=2, max=100, help="Episodes to outline; 20 by default, and 5 for satire.")
    ] = None,
    again: Annotated[
        bool, typer.Option("--again", help="Replace the stored treatment with a new one.")
    ] = False,
    no_model: Annotated[bool, typer.Option("--no-model", help="Send nothing to the language model.")] = False,
) -> None:
    """Write a writer's pack for each story: card, full text, episodes, best comments and rights.

    With a language model it adds a logline, characters with new names and an outline of episodes.
    """
    from satirescout.analysis.llm import has_endpoint
    from satirescout.cli.mark import named_stories
    from satirescout.cli.output import emit, say
    from satirescout.core.config import Config
    from satirescout.library.library import Library
    from satirescout.reports.desk.changes import Desk
    from satirescout.reports.i18n import Phrases
    from satirescout.reports.treatment.documents import FORMATS, render_packs
    from satirescout.reports.treatment.generation import add_treatments, needs_treatment
    from satirescout.reports.treatment.pack import build_pack, refuse_if_withdrawn

    config, form = Config.load({"SATIRESCOUT_LANG": lang}), format_of(form, output, as_json, FORMATS)
    if form == "docx" and output is None and sys.stdout.isatty():
        raise UsageError("a docx file cannot be shown here: add -o treatment.docx")
    if no_model and (again or episodes):
        raise UsageError("--again and --episodes need the language model, so they cannot go with --no-model")
    uses_model = not no_model and (has_endpoint(config) or again or episodes is not None)
    with Library.required(config) as library:
        for story_id in ids:
            refuse_if_withdrawn(library, story_id.encode(errors="replace").decode(), Phrases("en"))
        built = (
            build_pack(library, config, each) for each in named_stories(Desk(library, config, None), ids)
        )
        # Two episodes of one story have the same pack.
        packs = list({pack.entry.id: pack for pack in built}.values())
        wanted = [pack for pack in packs if not pack.is_held and (again or needs_treatment(pack, episodes))]
        if wanted and uses_model:
            if config.llm_model:
                say(f"Waiting for {config.llm_model}, which may take minutes.", "dim")
            add_treatments(wanted, library, config, episodes)
        elif wanted and not no_model:
            say(
                "For a logline, characters and an outline, set SATIRESCOUT_LLM_URL and SATIRESCOUT_LLM_MODEL.",
                "dim",
            )
    emit(render_packs(packs, form, config.lang), output, spare=library.database.name)
    problems = [problem for pack in packs for problem in _problems(pack)]
    for problem in problems:
        say(problem, "yellow")
    raise typer.Exit(ExitStatus.PARTIAL if problems else ExitStatus.OK)


def _problems(pack: "Pack") -> list[str]:
    problems = [f"{pack.entry.id} has no new treatment: {pack.failure}"] if pack.failure else []
    for hold in pack.holds:
        categories = ", ".join(dict.fromkeys(flag.category for flag in hold.flags))
        outcome = (
            "so the pack is marked and no model reads it" if pack.is_held else "and is left out of the pack"
        )
        problems.append(
            f"{hold.id} is held for a safety review ({categories}), {outcome}. See `satirescout holds`."
        )
    return problems
