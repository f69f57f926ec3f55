"""JSON that is safe to print, and to split into lines."""

import json
import re

# JSON leaves these raw; a terminal obeys the first range, and many readers end a line at the others.
_UNSAFE = re.compile(rb"\xc2[\x80-\x9f]|\xe2\x80[\xa8\xa9]|\xed[\xa0-\xbf][\x80-\xbf]")


def _escape(match: re.Match[bytes]) -> bytes:
    return b"\\u%04x" % ord(match[0].decode("utf-8", "surrogatepass"))


def safe_line(document: bytes) -> bytes:
    if (
        b"\xc2" in document
        or b"\xed" in document
        or b"\xe2\x80\xa8" in document
        or b"\xe2\x80\xa9" in document
    ):
        document = _UNSAFE.sub(_escape, document)
    return document + b"\n"


def json_bytes(value: object, indent: int | None = None) -> bytes:
    return safe_line(json.dumps(value, ensure_ascii=False, indent=indent).encode("utf-8", "surrogatepass"))
