"""JSON that is safe to print, and to split into lines."""

import json
import re

# JSON leaves these raw. One pattern for each first byte, which is far quicker to seek than any of several.
_UNSAFE = [
    re.compile(rb"\xc2[\x80-\x9f]"),  # C1 controls, which a terminal obeys.
    re.compile(rb"\xe2(?:\x80[\xa8-\xae]|\x81[\xa6-\xa9])"),  # Marks that end a line or reorder it.
    re.compile(rb"\xed[\xa0-\xbf][\x80-\xbf]"),  # Lone surrogates.
]


def _escape(match: re.Match[bytes]) -> bytes:
    return b"\\u%04x" % ord(match[0].decode("utf-8", "surrogatepass"))


def safe_line(document: bytes) -> bytes:
    for unsafe in _UNSAFE:
        document = unsafe.sub(_escape, document)
    return document + b"\n"


def json_bytes(value: object, indent: int | None = None) -> bytes:
    return safe_line(json.dumps(value, ensure_ascii=False, indent=indent).encode("utf-8", "surrogatepass"))
