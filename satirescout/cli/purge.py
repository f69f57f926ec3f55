"""`satirescout purge`: delete stories from the library."""

from typing import TYPE_CHECKING, Annotated

import typer

from satirescout.cli.interrupts import stopped_with
from satirescout.cli.options import Json, Settings, kind_of, settings_of
from satirescout.core.errors import ExitStatus, OutputError, UsageError

if TYPE_CHECKING:
    from satirescout.core.config import Config
    from satirescout.library.library import Library
    from satirescout.library.withdrawals import Withdrawal


@stopped_with("stopped; run the same command again to be sure of the purge")
def purge(
    ids: Annotated[
        list[str] | None, typer.Argument(metavar="[ID]...", help="Post ids, URLs or trend ids.")
    ] = None,
    more_ids: Annotated[list[str] | None, typer.Option("--id", help="The same, as an option.")] = None,
    older_than: Annotated[
        str | None, typer.Option(metavar="AGE", help="Last crawled before this: days, 12w, or a date.")
    ] = None,
    deleted: Annotated[bool, typer.Option("--deleted", help="Ask Reddit which posts are gone.")] = False,
    kind: Annotated[str | None, typer.Option(help="Limit --older-than to a kind.")] = None,
    settings: Settings = None,
    undo: Annotated[bool, typer.Option("--undo", help="Let these ids be collected again.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Count, and forget nothing.")] = False,
    as_json: Json = False,
) -> None:
    """Forget stored records by id, by age, or because they were deleted at the source.

    A record that is named stays out for good, and leaves the scout's files too.
    """
    from satirescout.cli.output import emit_json, say
    from satirescout.core.config import Config
    from satirescout.core.dates import parse_date
    from satirescout.library.keys import key_of_spelling
    from satirescout.library.library import Library
    from satirescout.library.withdrawals import Withdrawal

    named = {key_of_spelling(each): each for each in (ids or []) + (more_ids or [])}
    if not (named or older_than or deleted):
        raise UsageError("say what to forget: an id, --older-than 90d, or --deleted")
    if undo and (older_than or deleted or dry_run):
        raise UsageError("--undo takes ids alone")
    overrides = settings_of(settings)
    config, status = Config.load(overrides), ExitStatus.OK
    try:
        age = older_than and (
            f"{older_than}d" if older_than.isdigit() and len(older_than) < 6 else older_than
        )
        before = parse_date(age, config.now()) if age else None
    except ValueError as error:
        raise UsageError(f"--older-than: {error}") from None
    of_kind = kind_of(kind)
    with Library.required(config) as library:
        if undo:
            _allow(library, named, as_json)
            return
        known = library.records.withdrawn_among(named)
        if unknown := [
            each for key, each in named.items() if not (key in known or library.records.holds(key))
        ]:
            raise UsageError(f"the library holds no record {', '.join(unknown)}; nothing was forgotten")
        old = set(library.records.keys(of_kind, before) if before else ()) - set(named)
        starred = old & library.records.starred()
        gone, status = _deleted_at_source(library, overrides) if deleted else ([], status)
        keys = set(named) | (old - starred) | {each.key for each in gone}
        if not dry_run:
            library.history.forget(list(named), before if of_kind in (None, "trend") else None)
            now = int(config.now().timestamp())
            library.records.withdraw_stored(gone + [Withdrawal(key, "purged", now, now) for key in named])
            if keys:
                # A language model's cached answer may quote a story, and is not filed under its id.
                library.kv.forget("llm/")
            library.records.forget(old - starred)
        say(f"{'Would forget' if dry_run else 'Forgot'} {len(keys):,} record{'s' * (len(keys) != 1)}.")
        if starred := starred - keys:
            say(f"Starred, and so kept: {len(starred):,}. Name one by its id to purge it.")
        if (named or deleted) and not dry_run and not _rewrite_scout_files(library, config):
            status = ExitStatus.PARTIAL
    if as_json:
        emit_json({"purged": len(keys), "dry_run": dry_run, "starred_kept": len(starred)})
    raise typer.Exit(status)


def _allow(library: "Library", named: dict[str, str], as_json: bool) -> None:
    from satirescout.cli.output import emit_json, say

    if unknown := sorted(named[key] for key in named.keys() - library.records.purged()):
        raise UsageError(f"{', '.join(unknown)} was never purged by id; nothing was changed")
    library.records.allow(named)
    say(f"The next crawl may collect {', '.join(named.values())} again.")
    if as_json:
        emit_json({"allowed": len(named)})


def _rewrite_scout_files(library: "Library", config: "Config") -> bool:
    """Return whether every output folder could be rewritten."""
    from satirescout.cli.display.terminal import show_error
    from satirescout.cli.output import say
    from satirescout.reports.shortlist.folder import out_folders
    from satirescout.reports.shortlist.revision import revise_days
    from satirescout.runner.scout import only_scout

    is_done = True
    for out in out_folders(library):
        try:
            with only_scout(out):
                for folder in revise_days(out, library, config.lang):
                    say(f"Rewrote the scout's files in {folder}.")
        except OutputError as error:
            show_error(f"{error}; run the same purge again")
            is_done = False
    return is_done


def _deleted_at_source(
    library: "Library", overrides: dict[str, str]
) -> tuple[list["Withdrawal"], ExitStatus]:
    from satirescout.cli.display.crawling import crawl_with_progress
    from satirescout.cli.display.terminal import show_error
    from satirescout.cli.output import say
    from satirescout.runner import Crawl, project_settings
    from satirescout.spiders.reddit.recheck import RecheckSpider

    stored = library.records.keys("reddit")
    if not stored:
        return [], ExitStatus.OK
    settings = project_settings({**overrides, "SATIRESCOUT_LIBRARY": "off", "STATS_DUMP": False})
    (result,) = crawl_with_progress([Crawl(RecheckSpider, {"post": stored})], settings)
    spider, source = result.crawler.spider, result.sources[0]
    assert isinstance(spider, RecheckSpider)
    if source.failure:
        show_error(source.reason)
    say(f"{len(spider.answered):,} of {len(stored):,} stored posts were answered for; the rest stay.")
    if source.route == "archive":
        say("The archive sees only deletions in a post's first 36 hours. API keys show later ones.")
    return [each for each in spider.withdrawals if each.reason == "deleted"], result.exit_status
