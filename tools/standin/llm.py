"""Mock an OpenAI-compatible endpoint, and the ways in which real services differ. Its answers are made up."""

import json
import socket
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from tools.standin.server import MockServer, Reply, Seen, json_reply

Request = dict[str, Any]

MODEL = "made-up-model"
SATIRE_ANSWER: dict[str, Any] = {
    "absurd_premise": "A clerk rules the office kitchen as if it were a city.",
    "satire_angle": "Petty authority at work.",
    "dramatic_twist": "The kettle wins the recall vote.",
    "satire_probability": 0.9,
    "satire_type": "absurdist",
    "absurd_elements": ["A", "C"],
    "absurdity_score": 8.5,
    "adaptation_value": "A",
    "evergreen": True,
    "genre": "mockumentary",
    "tone": "deadpan",
    "dialogue_style": "press conference",
    "visual_elements": ["a paper sash", "a kettle"],
    "duration_seconds": 60,
}


def completion(
    content: object, finish_reason: str = "stop", usage: dict[str, Any] | None = None, **message: object
) -> Reply:
    """Content that is not a string is written as JSON."""
    text = content if isinstance(content, str) else json.dumps(content, ensure_ascii=False)
    message = {"role": "assistant", "content": text, **message}
    choice = {"index": 0, "message": message, "finish_reason": finish_reason}
    body = {"id": "chatcmpl-0", "object": "chat.completion", "model": MODEL, "choices": [choice]}
    return json_reply(body | ({"usage": usage} if usage else {}))


def refusal(
    status: int, message: str = "refused", headers: dict[str, str] | None = None, **error: object
) -> Reply:
    return json_reply(
        {"error": {"message": message, "type": "invalid_request_error", **error}}, status, headers
    )


BILLING_ERRORS = {
    "openai": refusal(
        429, "You exceeded your current quota", type="insufficient_quota", code="insufficient_quota"
    ),
    "deepseek": refusal(402, "Insufficient Balance"),
    "anthropic": refusal(400, "Your credit balance is too low to access the API."),
    "dashscope": refusal(400, "Access denied", code="Arrearage"),
}
CONTEXT_ERRORS = {
    "openai": refusal(
        400, "This model's maximum context length is 8192 tokens.", code="context_length_exceeded"
    ),
    "llama.cpp": refusal(
        400, "request (9000 tokens) exceeds the available context size", type="exceed_context_size_error"
    ),
    "anthropic": refusal(400, "prompt is too long: 210000 tokens > 200000 maximum"),
    "dashscope": refusal(400, "Range of input length should be [1, 8192]"),
}

Service = Callable[[Request], Reply | None]
"""Gives the reply by which a real service differs from a plain one, or None."""
_REASONING_TOKENS = 3000


def _format_of(request: Request) -> str | None:
    return str(request["response_format"]["type"]) if "response_format" in request else None


def deepseek(request: Request) -> Reply | None:
    if _format_of(request) == "json_schema":
        return refusal(400, "This response_format type is unavailable now")
    if request.get("reasoning_effort") == "none":
        return refusal(400, "reasoning_effort: unknown variant `none`")
    if request.get("thinking") != {"type": "disabled"} and request["max_tokens"] < _REASONING_TOKENS:
        return completion("", "length", reasoning_content="First, the premise")
    return None


def ollama(request: Request) -> Reply | None:
    if request.get("reasoning_effort") != "none" and request["max_tokens"] < _REASONING_TOKENS:
        return completion("", "length", reasoning="First, the premise")
    return None


def dashscope(request: Request) -> Reply | None:
    if request.get("enable_thinking") is not False:
        message = "parameter.enable_thinking must be set to false for non-streaming calls"
        return refusal(400, message, code="invalid_parameter_error")
    return None


def gpt5(request: Request) -> Reply | None:
    """It cannot stop reasoning, and names one bad field at a time."""
    if "max_tokens" in request:
        message = "'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead."
        return refusal(400, f"Unsupported parameter: {message}", param="max_tokens")
    for name in ("thinking", "enable_thinking"):
        if name in request:
            return refusal(400, f"Unknown parameter: '{name}'.", param=name)
    for name, value in (("temperature", request.get("temperature", 1)), ("reasoning_effort", "none")):
        if request.get(name, 1) == value != 1:
            return refusal(400, f"Unsupported value: '{name}' does not support {value} with this model.")
    if (cap := request.get("max_completion_tokens", _REASONING_TOKENS)) < _REASONING_TOKENS:
        return completion("", "length", {"completion_tokens_details": {"reasoning_tokens": cap}})
    return None


def anthropic(request: Request) -> Reply | None:
    if _format_of(request) == "json_object":
        return refusal(400, "response_format.type: Input should be 'json_schema'")
    schema = request.get("response_format", {}).get("json_schema", {"strict": True})
    if not schema["strict"]:
        return refusal(400, "response_format.json_schema.strict: Input should be True")
    for keyword, kind in (("minimum", "number"), ("maximum", "number"), ("maxItems", "array")):
        if f'"{keyword}"' in json.dumps(schema):
            return refusal(400, f"For '{kind}' type, property '{keyword}' is not supported")
    return None


def llm_settings(server: MockServer) -> dict[str, str]:
    """As settings or as environment variables."""
    return {
        "SATIRESCOUT_ENGINE": "llm",
        "SATIRESCOUT_LLM_URL": f"http://127.0.0.1:{server.port}/v1",
        "SATIRESCOUT_LLM_MODEL": MODEL,
    }


class FakeLlm:
    """Gives the replies in `first`, one a request, and after them what `answer` makes of the user's message."""

    def __init__(
        self,
        *first: Reply,
        answer: Callable[[str], object] = lambda asked: SATIRE_ANSWER,
        service: Service = lambda request: None,
    ) -> None:
        self._service = service
        self._first = list(first)
        self._answer = answer
        self._lock = threading.Lock()
        self.requests: list[Request] = []

    def __call__(self, seen: Seen) -> Reply | None:
        if (seen.method, seen.path) != ("POST", "/v1/chat/completions"):
            return None
        request = json.loads(seen.body)
        with self._lock:
            self.requests.append(request)
            if self._first:
                return self._first.pop(0)
        if reply := self._service(request):
            return reply
        answer = self._answer(request["messages"][-1]["content"])
        return answer if isinstance(answer, Reply) else completion(answer)


@contextmanager
def dripping_endpoint() -> Iterator[str]:
    """The URL of a server that answers one request a byte at a time, until the client leaves."""

    def drip(listener: socket.socket) -> None:
        with suppress(OSError), listener.accept()[0] as client:
            client.sendall(b"HTTP/1.1 200 OK\r\nContent-Length: 100000\r\n\r\n")
            while True:
                client.sendall(b" ")
                time.sleep(0.02)

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=drip, args=(listener,), daemon=True).start()
        yield f"http://127.0.0.1:{listener.getsockname()[1]}/v1"


def treatment_answer(episodes: int = 20, lead: str = "Odette Marsh", **changes: object) -> dict[str, Any]:
    return {
        "title": "The Borrowed Ladder",
        "logline": f"{lead} lends a ladder, and learns from the top of it who owns the house.",
        "characters": [
            {
                "name_in_story": "",
                "name": lead,
                "role": "the lender",
                "description": "Thirty, and too polite.",
            },
            {
                "name_in_story": "Priya",
                "name": "Wren",
                "role": "her sister",
                "description": "She has the deed.",
            },
        ],
        "episodes": [
            {"title": f"Rung {n}", "summary": f"{lead} climbs rung {n}.", "cliffhanger": f"Rung {n} creaks."}
            for n in range(1, episodes + 1)
        ],
        "paywall_question": "Whose name is on the deed?",
    } | changes


OUTLINE_ANSWER: dict[str, Any] = {
    "title": "借出去的梯子",
    "synopsis": "她把梯子借给姐姐，却发现房契上写的是别人的名字。",
    "logline": "一架梯子拆散一个家。",
    "beats": ["梯子借出。", "房契现身。"],
}
