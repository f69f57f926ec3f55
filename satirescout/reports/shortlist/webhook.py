"""Post the digest to a Slack or Feishu webhook, with retries, and count only the service's own success."""

import hmac
import json
import ssl
import urllib.request
from base64 import b64encode
from dataclasses import dataclass
from http.client import HTTPException
from time import sleep, time
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlsplit

from satirescout.core.config import Config
from satirescout.core.dates import retry_after_seconds
from satirescout.core.errors import OutputError
from satirescout.core.files.sanitize import json_bytes, without_controls
from satirescout.core.json_values import as_object
from satirescout.reports.shortlist.digest import digest
from satirescout.reports.shortlist.ranking import Shortlist
from satirescout.reports.templating import clipped

_TIMEOUT = 20
_WAITS = (2, 4, 8, 16)
_LONGEST_WAIT = 60
_LONGEST_ANSWER = 65_536
_CODE_FIELDS = ("code", "errcode", "StatusCode")
_TEXT_FIELDS = ("msg", "errmsg", "StatusMessage", "error", "message")
# Feishu sends its rate limits with status 200 or 400. 11232 is common on the hour.
_FEISHU_BUSY = (11232, 230020)
_FEISHU_BAD_SIGNATURE = 19021


@dataclass(frozen=True, slots=True)
class _Failure:
    cause: str
    may_pass: bool = False
    retry_after: float = 0


class _NoRedirects(urllib.request.HTTPRedirectHandler):
    def redirect_request(self, *args: Any, **kwargs: Any) -> None:
        return None


def post_digest(shortlist: Shortlist, config: Config) -> None:
    """Do nothing if no webhook is set. Its URL is itself a secret, so an error names only the host."""
    if config.webhook_url is None:
        return
    url = config.webhook_url.get_secret_value()
    try:
        parts = urlsplit(url)
    except ValueError:
        raise OutputError("the webhook did not take the digest: its address is malformed") from None
    service = "feishu" if "/open-apis/bot/" in url else "slack" if "/services/" in url else "other"
    message, waits, tries = digest(shortlist, service, config.lang), iter(_WAITS), 0
    while True:
        tries += 1
        if service == "feishu" and config.webhook_secret:
            message |= _feishu_signature(config.webhook_secret.get_secret_value())
        if (failure := _post(url, message, service)) is None:
            return
        wait = next(waits, None)
        if not failure.may_pass or wait is None or failure.retry_after > _LONGEST_WAIT:
            break
        sleep(max(wait, failure.retry_after))
    cause = config.redact(failure.cause)
    # An error page may quote the path or the query, where the token is.
    for token in (*parts.path.split("/")[-1:], *(pair.partition("=")[2] for pair in parts.query.split("&"))):
        cause = cause.replace(token, "…") if len(token) >= 8 else cause
    cause = clipped(" ".join(without_controls(cause).split()))
    attempts = f" in {tries} tries" * (tries > 1)
    raise OutputError(f"the webhook at {parts.hostname} did not take the digest{attempts}: {cause}")


def _feishu_signature(secret: str) -> dict[str, str]:
    """Sign as Feishu asks: the time and the secret are the key, and the message is empty."""
    now = str(int(time()))  # Never SATIRESCOUT_NOW: Feishu refuses a time that is an hour off.
    signature = hmac.digest(f"{now}\n{secret}".encode(), b"", "sha256")
    return {"timestamp": now, "sign": b64encode(signature).decode()}


def _post(url: str, message: dict[str, Any], service: str) -> _Failure | None:
    headers = {"Content-Type": "application/json; charset=utf-8"}
    try:
        request = urllib.request.Request(url, json_bytes(message), headers)
        try:
            response = urllib.request.build_opener(_NoRedirects).open(request, timeout=_TIMEOUT)
        except HTTPError as error:
            response = error
        with response:
            text = response.read(_LONGEST_ANSWER).decode(errors="replace").strip()
    except (OSError, HTTPException, ValueError) as error:
        reason = getattr(error, "reason", None)
        is_final = isinstance(reason or error, ConnectionRefusedError | ssl.SSLError | ValueError)
        return _Failure(str(reason or type(error).__name__), may_pass=not is_final)
    wait = retry_after_seconds(response.headers.get("Retry-After"), response.headers.get("Date"))
    return _failure_in(response.status, text, service, wait)


def _failure_in(status: int, text: str, service: str, retry_after: float) -> _Failure | None:
    try:
        answer = as_object(json.loads(text))
    except (ValueError, RecursionError):
        answer = {}
    code = next((answer[name] for name in _CODE_FIELDS if name in answer), None)
    is_ok = text == "ok" or (answer.get("ok") is True and not code)
    confirms = {
        "feishu": code == 0,
        "slack": is_ok,
        # A chat that takes Slack's format, or a team's own relay.
        "other": is_ok or not text or code == 0 or (answer.get("success") is True and not code),
    }
    if 200 <= status < 300 and confirms[service]:
        return None
    said = next((str(answer[name]) for name in _TEXT_FIELDS if answer.get(name)), text)
    cause = f"it answered {f'code {code}' if code else status}"
    cause += " with a web page" if said.startswith("<") else f" ({said or 'and nothing more'})"
    if code == _FEISHU_BAD_SIGNATURE:
        cause += (
            "; set SATIRESCOUT_WEBHOOK_SECRET to the bot's signing secret, and check this machine's clock"
        )
    return _Failure(cause, status == 429 or status >= 500 or code in _FEISHU_BUSY, retry_after)
