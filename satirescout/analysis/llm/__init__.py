"""Call the optional language model at any OpenAI-compatible endpoint. httpx is imported only when it is used."""

from satirescout.analysis.llm.blocking import analyse_many, answer_question, run_blocking
from satirescout.analysis.llm.cache import Cache
from satirescout.analysis.llm.client import LlmClient
from satirescout.analysis.llm.endpoint import has_endpoint, require_endpoint
from satirescout.analysis.llm.errors import LlmError
from satirescout.analysis.llm.satire import analyse_with_llm

__all__ = [
    "Cache",
    "LlmClient",
    "LlmError",
    "analyse_many",
    "analyse_with_llm",
    "answer_question",
    "has_endpoint",
    "require_endpoint",
    "run_blocking",
]
