"""The board has no login, so it must tell its own pages from any other site open in the same browser."""

import re
from base64 import b64encode
from hashlib import sha256
from urllib.parse import parse_qsl, urlencode

from flask import abort, request

from satirescout.reports.templating import render

_LOOPBACK = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:[0-9]{1,5})?")
_PAGES = ("/", "/holds", "/library", "/story")


def refuse_strangers() -> None:
    # Any port will do, so that the board can be reached through an SSH tunnel.
    host = request.headers.get("Host", "").lower()
    is_ours = _LOOPBACK.fullmatch(host) and request.headers.get("Origin") in (None, f"http://{host}")
    is_sent_by_us = request.headers.get("Sec-Fetch-Site") in (None, "same-origin", "none")
    if not is_ours or (request.method not in ("GET", "HEAD") and not is_sent_by_us):
        abort(403)


def own_address(address: str, **changes: object) -> str:
    """`address` if it is a page with buttons, else the first page. A change to None drops a parameter."""
    path, _, query = address.partition("?")
    if path not in _PAGES:
        path, query = "/", ""
    parameters = {**dict(parse_qsl(query)), **changes}
    query = urlencode({name: value for name, value in parameters.items() if value is not None})
    return f"{path}?{query}" if query else path


def protective_headers() -> dict[str, str]:
    shared_style = render("page.html", "en").partition("<style>")[2].partition("</style>")[0]
    digest = b64encode(sha256(shared_style.encode()).digest()).decode()
    policy = (
        "default-src 'none'",
        "script-src 'self'",
        f"style-src 'self' 'sha256-{digest}'",
        "style-src-attr 'unsafe-inline'",  # The widths of the trend chart's bars.
        "img-src data:",
        "form-action 'self'",
        "base-uri 'none'",
        "frame-ancestors 'none'",
    )
    return {
        "Content-Security-Policy": "; ".join(policy),
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "same-origin",
        "Cache-Control": "no-store",
    }
