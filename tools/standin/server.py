"""Serve any number of mock hosts on loopback, and log each request as the server sees it."""

import json
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, Self
from urllib.parse import parse_qsl, urlsplit


@dataclass(frozen=True)
class Seen:
    at: float
    method: str
    host: str
    path: str
    query: dict[str, str]
    headers: dict[str, str]
    body: bytes

    @property
    def agent(self) -> str:
        return self.headers["user-agent"]


@dataclass(frozen=True)
class Reply:
    body: bytes | str = b""
    status: int = 200
    headers: dict[str, str] = field(default_factory=dict)
    content_type: str = "text/html; charset=UTF-8"
    stall: float = 0
    hang_up: bool = False
    cut_after: int | None = None
    """Bytes of the body to send before the connection is closed."""
    stall_after_cut: float = 0


def json_reply(value: object, status: int = 200, headers: dict[str, str] | None = None) -> Reply:
    return Reply(json.dumps(value), status, headers or {}, "application/json; charset=UTF-8")


Service = Callable[[Seen], Reply | None]


class MockServer:
    """The first service with a reply answers; with none, it is a 404."""

    def __init__(self, *services: Service) -> None:
        self.services = list(services)
        self.seen: list[Seen] = []
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), self._handler())

    @property
    def port(self) -> int:
        return self._server.server_address[1]

    @property
    def settings(self) -> dict[str, Any]:
        """Scrapy settings that bring every request here."""
        handler = "tools.standin.handler.LoopbackHandler"
        return {"DOWNLOAD_HANDLERS": {"http": handler, "https": handler}, "STANDIN_PORT": self.port}

    def __enter__(self) -> Self:
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._server.shutdown()
        self._server.server_close()

    def _reply(self, seen: Seen) -> Reply:
        self.seen.append(seen)
        return next(filter(None, (service(seen) for service in self.services)), Reply("not here", 404))

    def _handler(self) -> type[BaseHTTPRequestHandler]:
        reply_to = self._reply

        class Handler(BaseHTTPRequestHandler):
            protocol_version = "HTTP/1.1"

            def do_GET(self) -> None:
                arrived, url = time.time(), urlsplit(self.path)
                headers = {name.lower(): value for name, value in self.headers.items()}
                body = self.rfile.read(int(headers.get("content-length", 0)))
                query = dict(parse_qsl(url.query))
                reply = reply_to(Seen(arrived, self.command, headers["host"], url.path, query, headers, body))
                time.sleep(reply.stall)
                if reply.hang_up:
                    self.close_connection = True
                    return
                content = reply.body.encode() if isinstance(reply.body, str) else reply.body
                self.send_response_only(reply.status)
                sent = {
                    "Content-Type": reply.content_type,
                    "Content-Length": str(len(content)),
                    # Unless it is told, a client may send its next request down the closing connection.
                    **({"Connection": "close"} if self.close_connection else {}),
                    **reply.headers,
                }
                try:
                    for name, value in sent.items():
                        self.send_header(name, value)
                    self.end_headers()
                    self.wfile.write(content[: reply.cut_after])
                    time.sleep(reply.stall_after_cut)
                    self.close_connection |= reply.cut_after is not None
                except ConnectionError:
                    self.close_connection = True

            do_POST = do_GET

        return Handler
