"""Ways for an endpoint to fail: its reply, the cause to be named, and the requests that one text should cost."""

import gzip
import json

from tools.standin.llm import BILLING_ERRORS, SATIRE_ANSWER, completion, refusal
from tools.standin.server import Reply, json_reply

KEY = "sk-made-up-0123456789"


def answer(**changes):
    return completion({**SATIRE_ANSWER, **changes})


FAULTS = {
    "wrong key": (refusal(401, f"Incorrect API key: {KEY}"), "HTTP 401; check SATIRESCOUT_LLM_KEY", 1),
    "unknown model": (refusal(404), "check SATIRESCOUT_LLM_MODEL", 1),
    "bad request": (refusal(400), "HTTP 400", 1),
    "no credit": (BILLING_ERRORS["openai"], "HTTP 429, a billing error", 1),
    "server error": (refusal(503), "HTTP 503", 3),
    "rate limit": (refusal(429, headers={"Retry-After": "soon"}), "HTTP 429", 3),
    "long wait": (refusal(429, headers={"Retry-After": "3600"}), "wait of over 60 seconds", 1),
    "far date": (refusal(503, headers={"Retry-After": "Fri, 01 Jan 2100 00:00:00 GMT"}), "wait of over", 1),
    "redirect": (Reply(status=307, headers={"Location": "/elsewhere"}), "redirects are not followed", 1),
    "hang-up": (Reply(hang_up=True), "the connection failed", 3),
    "web page": (Reply("<html>Welcome</html>"), "not a chat completion", 1),
    "no choices": (json_reply({"choices": []}), "not a chat completion", 1),
    "packed": (Reply(gzip.compress(b" " * 10**7), headers={"Content-Encoding": "gzip"}), "not a chat", 1),
    "huge": (completion("x" * 300_000), "over 256 KB", 1),
    "empty": (completion(" "), "is empty", 1),
    "filtered": (completion("", "content_filter"), "declined", 1),
    "prose": (completion("What a funny story!"), "not JSON", 1),
    "cut short": (
        completion(json.dumps(SATIRE_ANSWER)[:90], "length"),
        "cut short; raise SATIRESCOUT_LLM_MAX_TOKENS",
        1,
    ),
    "deep": (completion('{"a":' * 20_000), "not JSON", 1),
    "other shape": (completion({KEY: 1}), "does not fit the schema", 1),
    "out of range": (answer(absurdity_score=11), "schema (absurdity_score)", 1),
    "not a number": (answer(satire_probability=float("nan")), "schema (satire_probability)", 1),
    "unknown type": (answer(satire_type="funny"), "schema (satire_type)", 1),
    "blank field": (answer(absurd_premise="<p> </p>"), "schema (absurd_premise)", 1),
}
