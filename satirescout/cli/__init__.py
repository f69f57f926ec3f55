"""The `satirescout` command. Each subcommand imports what it needs only when it runs."""

from typing import Annotated

import typer

from satirescout import __version__
from satirescout.cli import analyze, users
from satirescout.cli.backfill import backfill
from satirescout.cli.benchmark import benchmark
from satirescout.cli.crawl import PASS_THROUGH, crawl
from satirescout.cli.doctor import doctor
from satirescout.cli.eval import evaluate_command
from satirescout.cli.export import export
from satirescout.cli.grade import grade
from satirescout.cli.import_ import import_
from satirescout.cli.label import label
from satirescout.cli.mark import holds, mark
from satirescout.cli.production import assign, history, note, picks, result
from satirescout.cli.purge import purge
from satirescout.cli.report import report
from satirescout.cli.schema import schema
from satirescout.cli.scout import init, scout
from satirescout.cli.search import index, search
from satirescout.cli.serve import serve
from satirescout.cli.shortlist import shortlist
from satirescout.cli.sources import sources
from satirescout.cli.treatment import treatment
from satirescout.core.errors import SatireScoutError

app = typer.Typer(
    add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None
)
app.command(context_settings=PASS_THROUGH, add_help_option=False)(crawl)
app.command("eval")(evaluate_command)
app.command("import")(import_)
app.add_typer(analyze.app, name="analyze")
app.add_typer(users.app, name="users")
for command in (
    scout,
    init,
    shortlist,
    search,
    treatment,
    mark,
    holds,
    picks,
    assign,
    note,
    result,
    history,
    sources,
    serve,
    grade,
    label,
    report,
    export,
    purge,
    index,
    benchmark,
    backfill,
    schema,
    doctor,
):
    app.command()(command)


def _show_version(asked: bool) -> None:
    if asked:
        typer.echo(f"satirescout {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Find, clean, score and grade story material for short drama."""


def main() -> None:
    try:
        app(prog_name="satirescout")
    except SatireScoutError as error:
        from satirescout.cli.display.terminal import show_error

        show_error(str(error))
        raise SystemExit(error.exit_status.value) from None
