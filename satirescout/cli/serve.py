"""`satirescout serve`: serve the review board."""

from contextlib import suppress
from ipaddress import ip_address
from typing import Annotated

import typer

from satirescout.cli.interrupts import interruptible
from satirescout.cli.shortlist import Top
from satirescout.core.errors import UsageError


def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8765,
    top: Top = 10,
    host: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="Share the board on this address. Everyone must then log in."),
    ] = None,
    proxy: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="With --host: the IP address of the HTTPS proxy in front."),
    ] = None,
) -> None:
    """Serve the review board until Ctrl-C: to this machine alone, or with --host to a team."""
    from satirescout.board.app import create_app
    from satirescout.board.server import LOOPBACK, serve_until_interrupted
    from satirescout.cli.output import emit, say
    from satirescout.core.config import Config
    from satirescout.library.library import Library

    if host is not None and not host.strip():
        raise UsageError("--host needs an address, such as 127.0.0.1 behind a proxy")
    if proxy is not None and host is None:
        raise UsageError("--proxy needs --host, so that the board asks for a log-in")
    if proxy is not None:
        try:
            proxy = str(ip_address(proxy))
        except ValueError:
            raise UsageError(
                f"--proxy takes the proxy's IP address, such as 127.0.0.1, not {proxy!a}"
            ) from None

    def announce(url: str) -> None:
        emit(f"{url}\n".encode())
        if host not in (None, LOOPBACK, "localhost", "::1") and not proxy:
            say(
                "Passwords cross the network unencrypted: put HTTPS in front, and name it with --proxy.",
                "yellow",
            )

    config = Config.load()
    with suppress(KeyboardInterrupt), interruptible(), Library.required(config) as library:
        if host and not any(user.password_hash for user in library.users.all()):
            raise UsageError(
                "a shared board needs users with passwords: first run `satirescout users add NAME`"
            )
        app = create_app(library, config, top, login=bool(host), is_https=bool(proxy))
        with library.search.indexing_in_background():
            serve_until_interrupted(app, host or LOOPBACK, port, announce, proxy)
