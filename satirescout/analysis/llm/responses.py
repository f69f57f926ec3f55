"""Parse a chat completion without trusting it: its text, its finish reason and its token counts."""

import json
import re
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel, ValidationError

from satirescout.analysis.llm.errors import LlmError
from satirescout.core.json_values import as_integer, dig

# No tokenizer makes less than one token of a word, or of two Chinese characters.
_AT_LEAST_A_TOKEN = re.compile(r"[A-Za-z]+|[\u3400-\u9fff]{2}")
_SMALLEST_CONTEXT = 1024


@dataclass(frozen=True, slots=True)
class Completion:
    text: str
    """Without the model's reasoning."""
    is_cut_short: bool
    has_reasoning: bool
    prompt_tokens: int | None

    def shows_truncation_of(self, prompt: str) -> bool:
        """Detect that the endpoint dropped part of a prompt to fit its context, as Ollama does with status 200."""
        read = self.prompt_tokens or 0
        if read < _SMALLEST_CONTEXT:
            return False
        fewest = len(_AT_LEAST_A_TOKEN.findall(prompt))
        fills_a_context = read.bit_count() == 1
        return read < fewest * (1.5 if fills_a_context else 0.9)


def parse_completion(body: bytes | str) -> Completion:
    try:
        completion = json.loads(body)
    except (ValueError, RecursionError):
        completion = None
    match completion:
        case {
            "choices": [
                {"finish_reason": "content_filter"} | {"message": {"refusal": str(), "content": None}},
                *_,
            ]
        }:
            raise LlmError("the model declined to answer")
        case {"choices": [{"message": {"content": str() | None as content} as message} as choice, *_]}:
            inline_reasoning, _, text = (content or "").rpartition("</think>")
            text = "" if text.lstrip().startswith("<think>") else text.strip()
            reasoning = (
                inline_reasoning,
                message.get("reasoning_content"),
                message.get("reasoning"),
                dig(completion, "usage", "completion_tokens_details", "reasoning_tokens"),
            )
            return Completion(
                text=text,
                is_cut_short=choice.get("finish_reason") == "length",
                has_reasoning=any(reasoning) or not text,
                prompt_tokens=as_integer(dig(completion, "usage", "prompt_tokens")),
            )
    raise LlmError("the endpoint's reply is not a chat completion")


def json_object_in(text: str) -> Any:
    """Find the JSON in an answer. Where the schema is not enforced, a code fence or a greeting surrounds it."""
    try:
        return json.JSONDecoder().raw_decode(text, text.index("{"))[0]
    except (ValueError, RecursionError):
        raise LlmError("the answer is not JSON") from None


def is_json(text: str) -> bool:
    try:
        json_object_in(text)
    except LlmError:
        return False
    return True


def schema_error(error: ValidationError, schema: type[BaseModel]) -> LlmError:
    """Name only the schema's own fields: any other name is the model's text."""
    faulty = {problem["loc"][0] for problem in error.errors() if problem["loc"]}
    names = ", ".join([name for name in schema.model_fields if name in faulty][:3])
    return LlmError("the answer does not fit the schema" + (f" ({names})" if names else ""))
