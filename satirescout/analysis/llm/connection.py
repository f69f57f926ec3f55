"""Post chat requests to the endpoint, with retries, a timeout, a call budget and a circuit breaker."""

import asyncio
import json
import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from satirescout import __version__
from satirescout.analysis.llm.dialect import Dialect, Prompt
from satirescout.analysis.llm.endpoint import chat_url
from satirescout.analysis.llm.errors import InputTooLongError, LlmError, is_context_error, permanent_cause
from satirescout.analysis.llm.responses import Completion, is_json, parse_completion
from satirescout.core.config import Config
from satirescout.core.dates import retry_after_seconds
from satirescout.core.errors import UsageError

RETRY_WAITS = (1.0, 4.0)
LONGEST_WAIT = 60
MOST_FAILURES_IN_A_ROW = 5

# The limits on a reply's size and time start here, and grow with the tokens that it may have.
_LEAST_BYTES, _BYTES_A_TOKEN = 256 * 1024, 32
_LEAST_SECONDS, _TOKENS_A_SECOND = 30, 40
_CONTEXT_ADVICE = "use a model with a longer context, or raise the server's"


class _TransientError(LlmError):
    """Worth a retry."""


class Connection:
    def __init__(self, config: Config, on_request: Callable[[], object]) -> None:
        self._url = chat_url(config)
        import httpx

        self._config = config
        self._on_request = on_request
        self._slots = asyncio.Semaphore(config.llm_concurrency)
        self._requests = self._failures_in_a_row = 0
        self._paused_until = 0.0
        self._stopped: str | None = None
        self._dialect = Dialect()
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

    async def complete(self, prompt: Prompt) -> str:
        async with self._slots:
            try:
                text = await self._with_retries(prompt)
            except InputTooLongError:
                raise
            except LlmError as error:
                self._failures_in_a_row += 1
                if self._failures_in_a_row >= MOST_FAILURES_IN_A_ROW and not self._stopped:
                    self._stopped = f"not sent after {MOST_FAILURES_IN_A_ROW} failures in a row: {error}"
                raise
            self._failures_in_a_row = 0
            return text

    async def _with_retries(self, prompt: Prompt) -> str:
        for wait in RETRY_WAITS:
            try:
                return await self._attempt(prompt)
            except _TransientError:
                await asyncio.sleep(wait)
        return await self._attempt(prompt)

    async def _attempt(self, prompt: Prompt) -> str:
        """Send a prompt, and again for as long as the endpoint's answers show a form that suits it better."""
        config = self._config
        while True:
            await self._take_turn()
            dialect = self._dialect
            sent, cap = dialect.request(prompt, config), dialect.token_cap(prompt, config)
            status, wait, body = await self._post(sent, cap)
            if status == 200:
                completion = parse_completion(body)
                if completion.shows_truncation_of(prompt.system + prompt.user):
                    raise InputTooLongError(
                        f"the endpoint cut the story to {completion.prompt_tokens:,} tokens to fit its context, so "
                        f"its answer is not used; {_CONTEXT_ADVICE} (OLLAMA_CONTEXT_LENGTH for Ollama)"
                    )
                if dialect.is_reasoning or not (completion.is_cut_short and completion.has_reasoning):
                    return _whole_text(completion, prompt, cap)
                adapted = replace(dialect, is_reasoning=True)
            else:
                adapted = self._after_error(dialect, sent, status, wait, body.decode(errors="replace"))
            # A concurrent request may have learnt this, and more, in the meantime.
            if self._dialect is dialect:
                self._dialect = adapted

    def _after_error(
        self, dialect: Dialect, sent: dict[str, Any], status: int, wait: float, body: str
    ) -> Dialect:
        """Return the dialect to try next, or raise the error's cause."""
        config, cause = self._config, f"the endpoint answered HTTP {status}"
        if permanent := permanent_cause(status, body):
            self._stopped = permanent
            raise LlmError(permanent)
        if is_context_error(status, body):
            if (smaller := dialect.without_room(config)) != dialect:
                return smaller
            raise InputTooLongError(f"the whole story does not fit the endpoint's context; {_CONTEXT_ADVICE}")
        if status in (400, 422):
            if (adapted := dialect.after_refusal(sent, body, config)) != dialect:
                return adapted
            if named := [name for name in config.llm_extra if name in body]:
                self._stopped = cause = f"{cause}; check {', '.join(named)} in SATIRESCOUT_LLM_EXTRA"
        elif status in (408, 429) or status >= 500:
            if wait <= LONGEST_WAIT:
                self._paused_until = max(self._paused_until, time.monotonic() + wait)
                raise _TransientError(cause)
            self._stopped = cause = f"{cause}, and asked for a wait of over {LONGEST_WAIT} seconds"
        raise LlmError(cause)

    async def _take_turn(self) -> None:
        """Count a call against the budget, once any Retry-After is over. That holds back every request."""
        most = self._config.llm_max_calls
        while not self._stopped:
            if self._requests >= most:
                self._stopped = f"the {most} calls of SATIRESCOUT_LLM_MAX_CALLS are spent"
            elif (left := self._paused_until - time.monotonic()) > 0:
                await asyncio.sleep(left)
            else:
                self._requests += 1
                self._on_request()
                return
        raise LlmError(self._stopped)

    async def _post(self, request: dict[str, Any], cap: int) -> tuple[int, float, bytes]:
        """Return the status, the seconds of Retry-After, and the body."""
        import httpx

        seconds = self._config.llm_timeout or max(_LEAST_SECONDS, cap // _TOKENS_A_SECOND)
        most_bytes, body = max(_LEAST_BYTES, cap * _BYTES_A_TOKEN), bytearray()
        try:
            async with (
                asyncio.timeout(seconds),
                self._http.stream("POST", self._url, content=json.dumps(request)) as response,
            ):
                async for chunk in response.aiter_raw():
                    body += chunk
                    if len(body) > most_bytes:
                        raise LlmError(f"the reply is over {most_bytes // 1024} KB")
        except TimeoutError:
            raise LlmError(f"no answer within the {seconds:g} seconds of SATIRESCOUT_LLM_TIMEOUT") from None
        except httpx.ConnectError:
            raise _TransientError("no connection could be made to SATIRESCOUT_LLM_URL") from None
        except (httpx.HTTPError, httpx.InvalidURL, OSError) as error:
            raise _TransientError(f"the connection failed ({type(error).__name__})") from None
        wait = retry_after_seconds(response.headers.get("retry-after"), response.headers.get("date"))
        return response.status_code, wait, bytes(body)


def _whole_text(completion: Completion, prompt: Prompt, cap: int) -> str:
    """A model that decodes to a schema can close its JSON and then pad it up to the cap. That answer is whole."""
    text = completion.text
    if completion.is_cut_short and not (text and (prompt.schema is None or is_json(text))):
        cause = (
            "the model spent its tokens on reasoning"
            if completion.has_reasoning
            else "the answer is cut short"
        )
        raise LlmError(f"{cause}; raise SATIRESCOUT_LLM_MAX_TOKENS above {cap:,}, or the server's context")
    if not text:
        raise LlmError("the answer is empty")
    return text
