"""Where the model is, checked before anything is asked."""

from satirescout.core.config import Config
from satirescout.core.errors import SatireScoutError, UsageError

_EXAMPLE_URL = "http://127.0.0.1:8080/v1"


class LlmError(SatireScoutError):
    """No usable answer. The message is in our own words: a server's may repeat the key or the story."""


def require_endpoint(config: Config) -> None:
    chat_url(config)


def chat_url(config: Config) -> str:
    if not config.llm_url:
        raise UsageError(
            f"the language model needs an endpoint: set SATIRESCOUT_LLM_URL, as in {_EXAMPLE_URL}"
        )
    if not config.llm_model:
        raise UsageError(
            "the language model needs a name: set SATIRESCOUT_LLM_MODEL to one the endpoint serves"
        )
    try:
        import httpx
    except ImportError:
        raise UsageError('the language model needs httpx: pip install ".[llm]"') from None
    try:
        url = httpx.URL(config.llm_url)
        usable = bool(url.host) and 0 < (url.port or 80) < 65536
    except (httpx.InvalidURL, ValueError):
        usable = False
    if not usable:
        raise UsageError(f"SATIRESCOUT_LLM_URL is not an address such as {_EXAMPLE_URL}")
    if url.userinfo:
        raise UsageError("SATIRESCOUT_LLM_URL must hold no password: put the key in SATIRESCOUT_LLM_KEY")
    key = config.llm_key.get_secret_value() if config.llm_key else ""
    if not (key.isascii() and key.isprintable()):
        raise UsageError("SATIRESCOUT_LLM_KEY holds a character that no key has: copy it again")
    base = url.path.rstrip("/").removesuffix("/chat/completions")
    return str(url.copy_with(path=f"{base}/chat/completions"))
