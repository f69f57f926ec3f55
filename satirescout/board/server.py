"""Serves the board on the loopback address."""

import errno
import logging
from collections.abc import Callable

from flask import Flask
from waitress.server import create_server

from satirescout.core.errors import SatireScoutError

_HOST = "127.0.0.1"


def serve_until_interrupted(app: Flask, port: int, announce: Callable[[str], object]) -> None:
    """`announce` is given the URL once the port is listening."""
    # Waitress warns whenever a request waits for a thread, which an editor can do nothing about.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    try:
        server = create_server(app, host=_HOST, port=port, max_request_body_size=2**20)
    except OSError as error:
        cause = "is already in use" if error.errno == errno.EADDRINUSE else f"is refused ({error.strerror})"
        raise SatireScoutError(f"port {port} {cause}; name another with --port, or 0 for any") from None
    try:
        announce(f"http://{_HOST}:{server.effective_port}/")
        server.run()
    finally:
        server.close()
