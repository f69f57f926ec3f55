"""`satirescout doctor`: report which sources and keys work from here."""

from typing import Annotated

import typer

from satirescout.cli.options import Json, Settings, settings_of
from satirescout.core.errors import ExitStatus


def doctor(
    offline: Annotated[bool, typer.Option("--offline", help="Ask no source.")] = False,
    settings: Settings = None,
    as_json: Json = False,
) -> None:
    """Check the install, the library and the keys, and ask each default source once."""
    from satirescout.cli.display.crawling import crawl_with_progress
    from satirescout.cli.display.terminal import plain
    from satirescout.cli.output import emit, emit_json
    from satirescout.core.config import Config
    from satirescout.runner import project_settings
    from satirescout.runner.doctor import PROBE_SETTINGS, local_checks, probes, source_check

    overrides = settings_of(settings)
    config = Config.load(overrides)
    local = list(local_checks(config))
    probing = project_settings({**overrides, **PROBE_SETTINGS})
    results = [] if offline else crawl_with_progress(probes(config), probing)
    sources = list(map(source_check, results))
    if as_json:
        emit_json([check.model_dump() for check in local + sources])
    else:
        lines = (plain(f"{check.status:<8}{check.name:<16}{check.detail}").plain for check in local + sources)
        emit("".join(f"{line}\n" for line in lines).encode())
    statuses = {check.status for check in sources}
    if any(check.status == "failed" for check in local) or (sources and "ok" not in statuses):
        raise typer.Exit(ExitStatus.FAILED)
    raise typer.Exit(ExitStatus.PARTIAL if "failed" in statuses else ExitStatus.OK)
