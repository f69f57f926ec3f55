"""`satirescout scout` and `satirescout init`."""

import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from satirescout.cli.options import Json, Settings, settings_of
from satirescout.cli.shortlist import Top, made_shortlist
from satirescout.core.errors import ExitStatus, OutputError, UsageError

if TYPE_CHECKING:
    from satirescout.core.config import Config

SAMPLE_LIBRARY = "sample-library.db"
_STARTING_CONFIG = Path("satirescout.toml")


def scout(
    config_file: Annotated[
        Path | None, typer.Argument(metavar="[CONFIG]", help="As `init` writes it.")
    ] = None,
    sample: Annotated[
        bool, typer.Option("--sample", help="Made-up data, offline, in a library of its own.")
    ] = False,
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where the dated folder goes.")] = Path("out"),
    top: Top = 10,
    settings: Settings = None,
    as_json: Json = False,
) -> None:
    """The day's job: every crawl, then the shortlist and the trend report."""
    from satirescout.cli.display.crawling import crawl_with_progress
    from satirescout.cli.display.refresh import RefreshProgress
    from satirescout.cli.display.scout import show_scout
    from satirescout.cli.display.terminal import show_error
    from satirescout.cli.output import emit_json, say
    from satirescout.core.files.write import write_whole
    from satirescout.library.library import Library
    from satirescout.runner import project_settings
    from satirescout.runner.recheck import ShortlistRecheck
    from satirescout.runner.result import exit_status
    from satirescout.runner.scout import finish_scout, note_scout, only_scout, planned_crawls

    overrides = settings_of(settings) | ({"SATIRESCOUT_CONFIG": str(config_file)} if config_file else {})
    config = _scout_config(overrides, out, sample)
    folder = out / f"{config.now():%Y-%m-%d}{'-sample' * sample}"
    crawls = planned_crawls(config, folder)
    overrides |= {
        "STATS_DUMP": "0",
        "SATIRESCOUT_STATS_FILE": str(config.stats_file or folder / "stats.json"),
    }
    with only_scout(out), Library.required(config) as library:
        library.refresher.on_progress = RefreshProgress()
        recheck = ShortlistRecheck(library, config, top)
        results = crawl_with_progress(crawls, project_settings(overrides), recheck)
        note_scout(library, config.now())
        made = made_shortlist(library, config, top, recheck.checked)
        if config.stats_file and config.stats_file.is_file():
            write_whole(folder / "stats.json", config.stats_file.read_bytes())
        finish_scout(library, made, folder, config)
    page, status = (folder / "shortlist.html").absolute(), exit_status(results[: len(crawls)])
    if status != ExitStatus.FAILED and any(
        each.errors or each.sources[0].failure for each in results[len(crawls) :]
    ):
        status = ExitStatus.PARTIAL
    show_scout(results, made)
    if config.webhook_url:
        from satirescout.reports.shortlist.webhook import post_digest

        try:
            post_digest(made, config)
        except OutputError as error:
            show_error(str(error))
            status = ExitStatus.FAILED if status == ExitStatus.FAILED else ExitStatus.PARTIAL
    say(
        f"Review board: {f'SATIRESCOUT_LIBRARY={shlex.quote(str(config.library))} ' * sample}satirescout serve",
        "dim",
    )
    if as_json:
        entries = [entry.model_dump(mode="json") for entry in made.entries]
        failed = [source.model_dump() for source in made.failed if not source.is_cut]
        emit_json(
            {"folder": str(folder.absolute()), "page": str(page), "failed": failed, "shortlist": entries}
        )
    else:
        typer.echo(page)
    raise typer.Exit(status)


def _scout_config(overrides: dict[str, str], out: Path, sample: bool) -> "Config":
    """Adds to `overrides` what a sample or another replay implies."""
    from satirescout.core.config import Config
    from satirescout.middlewares.har.recording import open_recording

    if sample:
        overrides.setdefault("SATIRESCOUT_CONFIG", "off")
        library = str(out / SAMPLE_LIBRARY)
        overrides |= {
            "SATIRESCOUT_REPLAY": "sample",
            "SATIRESCOUT_LIBRARY": library,
            "SATIRESCOUT_WEBHOOK_URL": "",
        }
    config = Config.load(overrides)
    if config.replay:
        overrides["SATIRESCOUT_NOW"] = open_recording(config.replay).clock.isoformat()
        overrides["SATIRESCOUT_LIBRARY"] = config.library or str(out / "replay-library.db")
    return Config.load(overrides)


def init(
    path: Annotated[Path, typer.Argument(metavar="[FILE]")] = _STARTING_CONFIG,
    force: Annotated[bool, typer.Option("--force", help="Replace a file that is there.")] = False,
) -> None:
    """Write a commented starting config."""
    from importlib.resources import files

    from satirescout.cli.output import say
    from satirescout.core.files.write import write_whole

    if path.exists() and not force:
        raise UsageError(f"{path} is already there; add --force to replace it")
    write_whole(path, files("satirescout").joinpath("starting_config.toml").read_bytes())
    say(f"Wrote {path}. Edit it, then run: satirescout scout {path}")
