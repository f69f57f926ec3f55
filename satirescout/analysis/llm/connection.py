"""Requests to the endpoint, with every limit that keeps a bad one from holding up a run."""

import asyncio
import json
import time
from collections.abc import Callable
from typing import Any

from satirescout import __version__
from satirescout.analysis.llm.endpoint import LlmError, chat_url
from satirescout.analysis.llm.replies import message_of
from satirescout.core.config import Config
from satirescout.core.dates import retry_after_seconds
from satirescout.core.errors import UsageError

RETRY_WAITS = (1.0, 4.0)
LONGEST_WAIT = 60
MOST_BYTES = 256 * 1024
MOST_FAILURES_IN_A_ROW = 5

# Not every endpoint takes these. Without them an answer is still bounded and validated here.
_OPTIONAL = {
    "response_format": (b"response_format", b"json_schema"),
    "temperature": (b"temperature",),
    "max_tokens": (b"max_tokens",),
}
_HINTS = {
    401: "check SATIRESCOUT_LLM_KEY",
    404: "check SATIRESCOUT_LLM_MODEL, and that SATIRESCOUT_LLM_URL ends in /v1",
}


class _PassingFault(LlmError):
    """Worth another try."""


class Connection:
    def __init__(self, config: Config, on_request: Callable[[], None]) -> None:
        self._url = chat_url(config)
        import httpx

        self._config = config
        self._on_request = on_request
        self._slots = asyncio.Semaphore(config.llm_concurrency)
        self._requests = self._failures_in_a_row = 0
        self._quiet_until = 0.0
        self._stopped: str | None = None
        self._refused_options: set[str] = set()
        headers = {
            "User-Agent": f"SatireScout/{__version__}",
            "Content-Type": "application/json",
            # Nothing is unpacked, so the limit on bytes is a limit on memory.
            "Accept-Encoding": "identity",
        }
        if config.llm_key:
            headers["Authorization"] = f"Bearer {config.llm_key.get_secret_value()}"
        try:
            self._http = httpx.AsyncClient(
                headers=headers,
                follow_redirects=False,
                timeout=None,  # httpx times each read, which a slow drip never trips; _post times the whole.
                trust_env=self._url.startswith("https:"),  # Over plain HTTP, a proxy would read the key.
            )
        except ImportError:
            raise UsageError('a SOCKS proxy is set, and needs: pip install "httpx[socks]"') from None
        except (ValueError, httpx.InvalidURL):
            raise UsageError("HTTPS_PROXY, HTTP_PROXY, ALL_PROXY or NO_PROXY holds a bad address") from None
        except OSError:
            raise UsageError("SSL_CERT_FILE or SSL_CERT_DIR names no readable certificates") from None

    async def close(self) -> None:
        await self._http.aclose()

    async def complete(self, request: dict[str, Any]) -> str:
        async with self._slots:
            try:
                message = message_of(await self._with_retries(request))
            except LlmError as error:
                self._failures_in_a_row += 1
                if self._failures_in_a_row >= MOST_FAILURES_IN_A_ROW and not self._stopped:
                    self._stopped = f"not asked after {MOST_FAILURES_IN_A_ROW} failures in a row: {error}"
                raise
            self._failures_in_a_row = 0
            return message

    async def _with_retries(self, request: dict[str, Any]) -> bytes:
        for wait in RETRY_WAITS:
            try:
                return await self._attempt(request)
            except _PassingFault:
                await asyncio.sleep(wait)
        return await self._attempt(request)

    async def _attempt(self, request: dict[str, Any]) -> bytes:
        await self._take_turn()
        sent = {name: value for name, value in request.items() if name not in self._refused_options}
        status, wait, body = await self._post(sent)
        if status == 200:
            return body
        if status in (400, 422):
            named = {name for name, words in _OPTIONAL.items() if any(word in body for word in words)}
            if refused := named & set(sent):
                self._refused_options |= refused
                return await self._attempt(request)
        cause = f"the endpoint answered HTTP {status}"
        if status in (408, 429) or status >= 500:
            if wait <= LONGEST_WAIT:
                self._quiet_until = max(self._quiet_until, time.monotonic() + wait)
                raise _PassingFault(cause)
            self._stopped = cause = f"{cause}, and asked for a wait of over {LONGEST_WAIT} seconds"
        elif 300 <= status < 400:
            self._stopped = cause = f"{cause}, and redirects are not followed; check SATIRESCOUT_LLM_URL"
        elif status in _HINTS:
            self._stopped = cause = f"{cause}; {_HINTS[status]}"
        raise LlmError(cause)

    async def _take_turn(self) -> None:
        """One Retry-After holds back every request, not only the one that met it."""
        most = self._config.llm_max_calls
        while not self._stopped:
            if self._requests >= most:
                self._stopped = f"the {most} calls of SATIRESCOUT_LLM_MAX_CALLS are spent"
            elif (left := self._quiet_until - time.monotonic()) > 0:
                await asyncio.sleep(left)
            else:
                self._requests += 1
                self._on_request()
                return
        raise LlmError(self._stopped)

    async def _post(self, request: dict[str, Any]) -> tuple[int, float, bytes]:
        """The status, the seconds of Retry-After, and the body."""
        import httpx

        seconds, body = self._config.llm_timeout, bytearray()
        try:
            async with (
                asyncio.timeout(seconds),
                self._http.stream("POST", self._url, content=json.dumps(request)) as response,
            ):
                async for chunk in response.aiter_raw():
                    body += chunk
                    if len(body) > MOST_BYTES:
                        raise LlmError(f"the reply is over {MOST_BYTES // 1024} KB")
        except TimeoutError:
            raise LlmError(f"no answer within the {seconds:g} seconds of SATIRESCOUT_LLM_TIMEOUT") from None
        except httpx.ConnectError:
            raise _PassingFault("no connection could be made to SATIRESCOUT_LLM_URL") from None
        except (httpx.HTTPError, httpx.InvalidURL, OSError) as error:
            raise _PassingFault(f"the connection failed ({type(error).__name__})") from None
        return response.status_code, retry_after_seconds(response.headers.get("retry-after")), bytes(body)
