"""`satirescout serve`."""

from contextlib import suppress
from typing import Annotated

import typer

from satirescout.cli.interrupts import interruptible
from satirescout.cli.shortlist import Top


def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8765,
    top: Top = 10,
) -> None:
    """Serve the review board to this machine alone, until Ctrl-C."""
    from satirescout.board.app import create_app
    from satirescout.board.server import serve_until_interrupted
    from satirescout.cli.output import emit
    from satirescout.core.config import Config
    from satirescout.library.library import Library

    config = Config.load()
    with suppress(KeyboardInterrupt), interruptible(), Library.required(config) as library:
        serve_until_interrupted(create_app(library, config, top), port, lambda url: emit(f"{url}\n".encode()))
