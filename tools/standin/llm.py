"""A made-up OpenAI-compatible endpoint, in the real wire format. It understands nothing."""

import json
import socket
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from tools.standin.server import MockServer, Reply, Seen, json_reply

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


def completion(content: object, finish_reason: str = "stop") -> Reply:
    """Content that is not a string is written as JSON."""
    text = content if isinstance(content, str) else json.dumps(content, ensure_ascii=False)
    choice = {"index": 0, "message": {"role": "assistant", "content": text}, "finish_reason": finish_reason}
    return json_reply({"id": "chatcmpl-0", "object": "chat.completion", "model": MODEL, "choices": [choice]})


def refusal(status: int, message: str = "refused", headers: dict[str, str] | None = None) -> Reply:
    return json_reply({"error": {"message": message, "type": "invalid_request_error"}}, status, headers)


def llm_settings(server: MockServer) -> dict[str, str]:
    """As settings or as environment variables."""
    return {
        "SATIRESCOUT_ENGINE": "llm",
        "SATIRESCOUT_LLM_URL": f"http://127.0.0.1:{server.port}/v1",
        "SATIRESCOUT_LLM_MODEL": MODEL,
    }


class FakeLlm:
    """Gives the replies in `first`, one a request, and after them what `answer` makes of the user's message."""

    def __init__(self, *first: Reply, answer: Callable[[str], object] = lambda asked: SATIRE_ANSWER) -> None:
        self._first = list(first)
        self._answer = answer
        self._lock = threading.Lock()
        self.requests: list[dict[str, Any]] = []

    def __call__(self, seen: Seen) -> Reply | None:
        if (seen.method, seen.path) != ("POST", "/v1/chat/completions"):
            return None
        request = json.loads(seen.body)
        with self._lock:
            self.requests.append(request)
            if self._first:
                return self._first.pop(0)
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
