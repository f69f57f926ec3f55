"""Name the ways in which a language model's endpoint fails: billing, context length, authentication."""

import re

from satirescout.core.errors import SatireScoutError

# OpenAI sends the first with 429. Anthropic and DashScope send the others with 400.
_BILLING = re.compile(r"insufficient[_ ](quota|balance)|credit balance is too low|arrearage", re.I)
_CONTEXT_LENGTH = re.compile(
    r"context[_ ](length|size|window)|prompt (is )?too long|range of input length", re.I
)
_HINTS = {
    401: "check SATIRESCOUT_LLM_KEY",
    404: "check SATIRESCOUT_LLM_MODEL, and that SATIRESCOUT_LLM_URL ends in /v1",
}


class LlmError(SatireScoutError):
    """No usable answer. The message is in our own words: a server's may repeat the key or the story."""


class InputTooLongError(LlmError):
    """This text does not fit, which says nothing about the next one."""


def permanent_cause(status: int, body: str) -> str | None:
    """Describe a failure that every later request would meet too, or return None."""
    if status == 402 or _BILLING.search(body):
        return (
            f"the endpoint answered HTTP {status}, a billing error: the account has no credit or quota left"
        )
    if 300 <= status < 400:
        return (
            f"the endpoint answered HTTP {status}, and redirects are not followed; check SATIRESCOUT_LLM_URL"
        )
    return f"the endpoint answered HTTP {status}; {_HINTS[status]}" if status in _HINTS else None


def is_context_error(status: int, body: str) -> bool:
    return status == 413 or (status != 429 and bool(_CONTEXT_LENGTH.search(body)))
