"""Refuse requests from other sites, and set the headers that keep scraped text from running as a script."""

import re
from base64 import b64encode
from hashlib import sha256

from flask import abort, request

from satirescout.reports.templating import render

_LOOPBACK = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:[0-9]{1,5})?")


def refuse_other_hosts() -> None:
    """Guard a board without a log-in against DNS rebinding. Any port will do, for an SSH tunnel's sake."""
    if not _LOOPBACK.fullmatch(request.headers.get("Host", "").lower()):
        abort(403)


def refuse_other_sites() -> None:
    host = request.headers.get("Host", "").lower()
    is_ours = request.headers.get("Origin") in (None, f"http://{host}", f"https://{host}")
    is_sent_by_us = request.headers.get("Sec-Fetch-Site") in (None, "same-origin", "none")
    if not is_ours or (request.method not in ("GET", "HEAD") and not is_sent_by_us):
        abort(403)


def protective_headers(is_https: bool) -> dict[str, str]:
    shared_style = render("page.html", "en").partition("<style>")[2].partition("</style>")[0]
    digest = b64encode(sha256(shared_style.encode()).digest()).decode()
    policy = (
        "default-src 'none'",
        "script-src 'self'",
        "connect-src 'self'",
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
        **({"Strict-Transport-Security": "max-age=31536000"} if is_https else {}),
    }
