"""`satirescout shortlist` and `satirescout mark`."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from satirescout.cli.interrupts import stopped_with
from satirescout.cli.options import Json, Output, format_of
from satirescout.core.errors import UsageError

if TYPE_CHECKING:
    from satirescout.core.config import Config
    from satirescout.library.library import Library
    from satirescout.reports.shortlist.ranking import Shortlist

Top = Annotated[int, typer.Option(min=1, help="How many entries.")]


def made_shortlist(library: "Library", config: "Config", top: int) -> "Shortlist":
    from satirescout.cli.display.refresh import RefreshProgress
    from satirescout.cli.output import say
    from satirescout.reports.shortlist.ranking import build_shortlist

    library.refresher.on_progress = RefreshProgress()
    made = build_shortlist(library, config, top)
    if config.engine == "llm":
        from satirescout.reports.shortlist.outlines import add_outlines

        if failures := add_outlines(made.entries, library, config):
            say(f"{len(failures)} of the cards have no generated outline: {failures[0]}", "yellow")
    return made


@stopped_with("stopped before the shortlist was finished")
def shortlist(
    top: Top = 10,
    form: Annotated[str | None, typer.Option("--format", metavar="md|json|html|csv|xlsx")] = None,
    output: Output = None,
    as_json: Json = False,
) -> None:
    """Rank what the library holds for adaptation."""
    from satirescout.cli.output import emit
    from satirescout.core.config import Config
    from satirescout.library.library import Library
    from satirescout.reports.shortlist.documents import FORMATS, render_shortlist

    config, form = Config.load(), format_of(form, output, as_json, FORMATS)
    if form == "xlsx" and output is None and sys.stdout.isatty():
        raise UsageError("a workbook cannot be shown here: add -o shortlist.xlsx")
    with Library.required(config) as library:
        made = made_shortlist(library, config, top)
    emit(render_shortlist(made, form, config.lang), output, spare=library.database.name)


@stopped_with("stopped; run the same command again to be sure of the mark")
def mark(
    story_id: Annotated[str, typer.Argument(metavar="ID", help="A post's id, or a story's URL.")],
    verdict: Annotated[
        str,
        typer.Argument(
            metavar="starred|used|rejected|cleared",
            help="`cleared` releases a safety hold. `none` takes a verdict back, and `held` a clearance.",
        ),
    ],
    as_json: Json = False,
) -> None:
    """Record a writer's verdict. What is used or rejected never returns, nor do its copies."""
    from typing import cast, get_args

    from satirescout.cli.output import emit_json, say
    from satirescout.core.config import Config
    from satirescout.core.errors import suggest
    from satirescout.library.keys import key_of_spelling
    from satirescout.library.library import Library
    from satirescout.library.marks import Mark
    from satirescout.library.stories import flags_of
    from satirescout.reports.templating import clipped

    config, verdict = Config.load(), verdict.strip().lower()
    if verdict not in get_args(Mark):
        raise UsageError(f"unknown mark {verdict!r}: {suggest(verdict, get_args(Mark))}")
    story_id = story_id.encode(errors="replace").decode()  # A shell can pass bytes that are not text.
    with Library.required(config) as library:
        stored = library.stories.find(key_of_spelling(story_id))
        if stored is None:
            raise UsageError(
                f"the library holds no story {story_id!r}; `satirescout shortlist` shows the ids"
            )
        library.marks.set(stored, cast(Mark, verdict), config.now())
    say(f"Marked {verdict}: {clipped(stored.story.title)}")
    if verdict in ("cleared", "held") and not flags_of(stored.story):
        say("It has no safety flag, so this changes nothing.", "yellow")
    elif verdict == "starred" and stored.is_held:
        say("It stays off the shortlist until its safety hold is cleared.", "yellow")
    if as_json:
        emit_json({"id": stored.story.id, "mark": verdict})
