"""Read the headers and body of a request or response in a HAR recording."""

import base64

from satirescout.core.json_values import as_array, as_string, dig


def body_of(message: object) -> bytes:
    """Decode a message's body. Raise ValueError for damaged base64."""
    text = str(dig(message, "content", "text") or "")
    is_binary = dig(message, "content", "encoding") == "base64"
    return base64.b64decode(text) if is_binary else text.encode("utf-8", "replace")


def headers_of(message: object) -> list[tuple[str, str]]:
    """Leave out the headers that describe the wire form, as HAR bodies are already decoded."""
    pairs = [
        (as_string(dig(each, "name")), as_string(dig(each, "value")))
        for each in as_array(dig(message, "headers"))
    ]
    return [pair for pair in pairs if pair[0].lower() not in ("", "content-encoding", "content-length")]
