"""Build HAR 1.2 entries, with secrets redacted."""

import base64
import re
import zlib
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from scrapy import Request
from scrapy.http import Headers, Response
from scrapy.utils.gz import gunzip

from satirescout import __version__
from satirescout.core.config import REDACTED, Config
from satirescout.records.fields import format_time

Entry = dict[str, Any]

_SECRET_HEADERS = {"authorization", "proxy-authorization", "cookie", "set-cookie", "access-token"}
_GRANTED_TOKEN = re.compile(r'("(?:access|refresh)_token"\s*:\s*")[^"]*')
_LARGEST_BODY = 64 * 1024 * 1024


def har_document(
    entries: list[Entry], clock: datetime, *, made_up: bool = False, key_names: Iterable[str] = ()
) -> dict[str, Any]:
    """Build a HAR log. Its `_clock` lets a replay compute the same time windows as the crawl.

    `_keys` names the keys that were set, so that a replay takes the same routes.
    """
    creator = {"name": "satirescout", "version": __version__}
    log: dict[str, Any] = {
        "version": "1.2",
        "creator": creator,
        "_clock": format_time(clock),
        "_made_up": made_up,
    }
    log["_keys"] = sorted(key_names)
    return {"log": {**log, "entries": entries}}


def har_entry(
    request: Request, result: Response | Exception, sent_at: float, seconds: float, config: Config
) -> Entry:
    milliseconds = round(seconds * 1000, 1)
    started = datetime.fromtimestamp(sent_at, UTC).isoformat(timespec="milliseconds")
    entry: Entry = {
        "startedDateTime": started.replace("+00:00", "Z"),
        "time": milliseconds,
        "request": _request(request, config),
        "response": _response(result if isinstance(result, Response) else None, config),
        "cache": {},
        "timings": {"send": 0, "wait": milliseconds, "receive": 0},
    }
    if isinstance(result, Exception):
        entry["_error"] = entry["response"]["_error"] = config.redact(f"{type(result).__name__}: {result}")
    return entry


def _message(headers: Headers, body_size: int, config: Config) -> dict[str, Any]:
    listed = []
    for raw_name, values in headers.items():
        name = raw_name.decode("latin-1")
        for value in values:
            text = REDACTED if name.lower() in _SECRET_HEADERS else config.redact(value.decode("latin-1"))
            listed.append({"name": name, "value": text})
    return {
        "httpVersion": "HTTP/1.1",
        "cookies": [],
        "headers": listed,
        "headersSize": -1,
        "bodySize": body_size,
    }


def _request(request: Request, config: Config) -> dict[str, Any]:
    url = config.redact(request.url)
    described = {
        "method": request.method,
        "url": url,
        "queryString": [{"name": name, "value": value} for name, value in parse_qsl(urlsplit(url).query)],
        **_message(request.headers, len(request.body), config),
    }
    if request.body:
        text = config.redact(request.body.decode("utf-8", "replace"))
        described["postData"] = {"mimeType": _header(request.headers, "Content-Type"), "text": text}
    return described


def _response(response: Response | None, config: Config) -> dict[str, Any]:
    headers, body = _uncompressed(response) if response is not None else (Headers(), b"")
    content: dict[str, Any] = {"size": len(body), "mimeType": _header(headers, "Content-Type")}
    try:
        content["text"] = _GRANTED_TOKEN.sub(rf"\g<1>{REDACTED}", config.redact(body.decode()))
    except UnicodeDecodeError:
        scrubbed = config.redact(body.decode("latin-1")).encode("latin-1")
        content |= {"text": base64.b64encode(scrubbed).decode(), "encoding": "base64"}
    return {
        "status": 0 if response is None else response.status,
        "statusText": "",
        "redirectURL": config.redact(_header(headers, "Location")),
        "content": content,
        **_message(headers, len(body), config),
    }


def _uncompressed(response: Response) -> tuple[Headers, bytes]:
    """Gunzip a body: the signal comes before Scrapy decompresses, and HAR holds plain bodies."""
    headers = response.headers.copy()
    if _header(headers, "Content-Encoding").lower() not in ("gzip", "x-gzip"):
        return headers, response.body
    try:
        body = gunzip(response.body, max_size=_LARGEST_BODY)
    except (OSError, EOFError, ValueError, zlib.error):
        return headers, b""
    del headers["Content-Encoding"]
    headers.pop("Content-Length", None)
    return headers, body


def _header(headers: Headers, name: str) -> str:
    return (headers.get(name) or b"").decode("latin-1")
