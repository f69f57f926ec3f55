"""Serve the board with Waitress."""

import errno
import logging
from collections.abc import Callable

from flask import Flask
from waitress.server import create_server

from satirescout.core.errors import SatireScoutError, UsageError

LOOPBACK = "127.0.0.1"


def serve_until_interrupted(
    app: Flask, host: str, port: int, announce: Callable[[str], object], proxy: str | None = None
) -> None:
    """`announce` is given the URL once the port is listening. `proxy` is the address of an HTTPS proxy."""
    # Waitress warns whenever a request waits for a thread, which an editor can do nothing about.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    # Only that proxy is believed about a visitor's address, by which failed log-ins are counted.
    behind = {"trusted_proxy": proxy, "trusted_proxy_headers": "x-forwarded-for", "url_scheme": "https"}
    try:
        server = create_server(
            app, host=host, port=port, ident=None, max_request_body_size=2**20, **(behind if proxy else {})
        )
    except ValueError:
        raise UsageError(f"--host {host!r} is neither an address nor a known host name") from None
    except OSError as error:
        if error.errno == errno.EADDRNOTAVAIL:
            raise UsageError(f"--host {host} is not an address of this machine") from None
        cause = "is already in use" if error.errno == errno.EADDRINUSE else f"is refused ({error.strerror})"
        raise SatireScoutError(f"port {port} {cause}; name another with --port, or 0 for any") from None
    # A name with several addresses, as localhost can be, gets a socket for each.
    sockets = getattr(server, "effective_listen", None) or [(server.effective_host, server.effective_port)]
    address, port = sockets[0]
    try:
        announce(f"http://{f'[{address}]' if ':' in address else address}:{port}/")
        server.run()
    finally:
        server.close()
