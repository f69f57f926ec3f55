"""Validate the endpoint's URL, model name and key before any request."""

from satirescout.core.config import Config
from satirescout.core.errors import UsageError

_EXAMPLE_URL = "http://127.0.0.1:8080/v1"


def has_endpoint(config: Config) -> bool:
    """Tell whether a language model is set, even in part: `require_endpoint` then names what is missing."""
    return config.engine == "llm" or bool(config.llm_url or config.llm_model)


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
