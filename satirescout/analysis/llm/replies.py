"""What an endpoint sent back, read without trusting it."""

import json
from typing import Any

from pydantic import BaseModel, ValidationError

from satirescout.analysis.llm.endpoint import LlmError


def message_of(body: bytes) -> str:
    """The text of a chat completion, less any reasoning that the model wrote before it."""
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
        case {"choices": [{"message": {"content": str() | None as content}}, *_]}:
            if text := (content or "").rpartition("</think>")[2].strip():
                return text
            raise LlmError("the answer is empty")
    raise LlmError("the endpoint's reply is not a chat completion")


def object_in(message: str) -> Any:
    """A server that ignores the schema lets its model put a code fence or a greeting round the JSON."""
    try:
        return json.JSONDecoder().raw_decode(message, message.index("{"))[0]
    except (ValueError, RecursionError):
        raise LlmError("the answer is not JSON, or is cut short") from None


def misfit(error: ValidationError, shape: type[BaseModel]) -> LlmError:
    """Names only fields of the shape: any other name is the model's own text."""
    faulty = {problem["loc"][0] for problem in error.errors() if problem["loc"]}
    names = ", ".join([name for name in shape.model_fields if name in faulty][:3])
    return LlmError("the answer does not fit the schema" + (f" ({names})" if names else ""))
