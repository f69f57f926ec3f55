"""`satirescout sources`: show each source's latest state."""

from typing import Annotated

import typer

from satirescout.cli.mark import open_desk
from satirescout.cli.options import Json
from satirescout.core.errors import UsageError


def sources(
    dismissed: Annotated[
        str | None,
        typer.Option("--dismiss", metavar="NAME", help="Stop reporting this source's last failure."),
    ] = None,
    as_json: Json = False,
) -> None:
    """Show each source as it was last crawled, and what to do about those that failed."""
    from satirescout.board.remedies import remedy_for, repeat_command
    from satirescout.cli.output import emit_json, emit_lines, say
    from satirescout.reports.i18n import Phrases
    from satirescout.reports.source_health import dismiss, health_of, open_failures

    with open_desk() as desk:
        library, t = desk.library, Phrases(desk.config.lang)
        if dismissed is not None:
            named = [
                each for each in open_failures(library) if each.report.name.casefold() == dismissed.casefold()
            ]
            if not named:
                raise UsageError(
                    f"no source named {dismissed!a} is failing; `satirescout sources` lists them"
                )
            for source in named:
                dismiss(library, source, desk.config.now(), None)
        found = [source for spider in health_of(library) for source in spider.sources]
    if as_json:
        return emit_json(
            [
                {"spider": each.run.spider, "crawled_at": each.run.started_at, "closed": each.closed}
                | each.report.model_dump()
                for each in found
            ]
        )
    lines = []
    for each in sorted(found, key=lambda each: each.is_open_failure):
        state = t.listed(
            [t.source_state(each.report)] + ([t(f"health.{each.closed}")] if each.closed else [])
        )
        lines.append(f"{each.time:%Y-%m-%d %H:%M} UTC  {each.run.spider}  {each.report.name}: {state}")
        if each.is_open_failure:
            advice = (each.report.reason, t(f"remedy.{remedy_for(each)}"), repeat_command(each))
            lines += [f"  {line}" for line in advice if line]
    emit_lines(lines)
    return None if found else say(t("health.no_runs"))
