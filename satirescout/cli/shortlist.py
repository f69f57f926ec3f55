"""`satirescout shortlist`: write the shortlist from the library."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from satirescout.cli.interrupts import stopped_with
from satirescout.cli.options import Json, Output, format_of
from satirescout.core.errors import UsageError

if TYPE_CHECKING:
    from satirescout.core.config import Config
    from satirescout.library.library import Library
    from satirescout.reports.shortlist.clusters import StoryCluster
    from satirescout.reports.shortlist.ranking import Shortlist

Top = Annotated[int, typer.Option(min=1, help="How many entries.")]


def checked_query(text: str) -> str:
    from satirescout.library.search.filters import LONGEST_QUERY

    if len(text) > LONGEST_QUERY:
        raise UsageError(f"a query or brief takes at most {LONGEST_QUERY:,} characters")
    return text.encode(errors="replace").decode().strip()  # A shell can pass bytes that are not text.


def made_shortlist(
    library: "Library",
    config: "Config",
    top: int,
    chosen: "list[StoryCluster] | None" = None,
    *,
    starred: bool = False,
    brief: str | None = None,
    with_taste: bool = True,
) -> "Shortlist":
    from satirescout.cli.display.indexing import indexing_progress
    from satirescout.cli.display.refresh import RefreshProgress
    from satirescout.cli.output import say
    from satirescout.reports.desk.picks import starred_shortlist
    from satirescout.reports.shortlist.outlines import add_outlines, attach_outlines, wants_outlines
    from satirescout.reports.shortlist.ranking import build_shortlist

    library.refresher.on_progress = RefreshProgress()
    with indexing_progress(library):
        if starred:
            made = starred_shortlist(library, config)
        else:
            made = build_shortlist(library, config, top, chosen, brief=brief, with_taste=with_taste)
    if (brief or made.sections) and (waiting := library.search.indexer.backlog().meaning):
        say(f"{waiting:,} stories were matched to briefs by words alone: run `satirescout index`.", "yellow")
    if not wants_outlines(config):
        attach_outlines(made.every_entry, library, config.lang)
    elif failures := add_outlines(made.every_entry, library, config):
        for failure in failures:
            say(f"No generated outline: {failure}", "yellow")
    return made


@stopped_with("stopped before the shortlist was finished")
def shortlist(
    top: Top = 10,
    form: Annotated[str | None, typer.Option("--format", metavar="md|json|html|csv|xlsx|docx")] = None,
    output: Output = None,
    as_json: Json = False,
    starred: Annotated[
        bool, typer.Option("--starred", help="Every starred story instead, with its assignee and notes.")
    ] = False,
    brief: Annotated[
        str | None,
        typer.Option(metavar="TEXT", help='Only stories that fit this, such as "revenge at a wedding".'),
    ] = None,
    no_taste: Annotated[bool, typer.Option("--no-taste", help="Rank without regard to your marks.")] = False,
) -> None:
    """Rank what the library holds for adaptation."""
    from satirescout.cli.output import emit, say
    from satirescout.core.config import Config
    from satirescout.library.library import Library
    from satirescout.reports.shortlist.documents import FORMATS, render_shortlist

    config, form = Config.load(), format_of(form, output, as_json, (*FORMATS, "docx"))
    if form in ("xlsx", "docx") and output is None and sys.stdout.isatty():
        raise UsageError(f"a {form} file cannot be shown here: add -o shortlist.{form}")
    if starred and (brief is not None or no_taste):
        raise UsageError("--starred lists every starred story, so it takes neither --brief nor --no-taste")
    if brief is not None and not (brief := checked_query(brief)):
        raise UsageError('--brief needs some words, such as "revenge at a wedding"')
    with Library.required(config) as library:
        made = made_shortlist(library, config, top, starred=starred, brief=brief, with_taste=not no_taste)
    if brief and not made.entries:
        say("No story that can be listed fits this brief.", "yellow")
    if starred and made.held:
        say(f"Left out until their safety holds are cleared: {made.held:,} of the starred stories.", "yellow")
    emit(render_shortlist(made, form, config.lang), output, spare=library.database.name)
