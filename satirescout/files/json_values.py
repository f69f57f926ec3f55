"""JSON, read fast when it is clean and forgivingly when it is not."""

import json
import re
from collections.abc import Iterator
from typing import Any

import orjson

from satirescout.files import limits
from satirescout.files.encodings import decode_text

# orjson reserves about twelve times its input before it starts.
_FAST_PATH_BYTES = 8 * limits.MEBIBYTE
_TOO_DEEP = f"it is nested too deeply (the limit is {limits.MAX_NESTING} levels)"
_FORGIVING = json.JSONDecoder(strict=False)
_VALUE_START = re.compile(r"[^\s\ufeff]")


def parse_json(data: bytes) -> Any:
    """One value, in any encoding, lone surrogates and raw control characters included. Else ValueError."""
    if len(data) <= _FAST_PATH_BYTES:
        try:
            return orjson.loads(data)
        except orjson.JSONDecodeError as error:
            if "depth" in error.msg or "recursion" in error.msg:
                raise ValueError(_TOO_DEEP) from None
    try:
        return _FORGIVING.decode(decode_text(data))
    except RecursionError:
        raise ValueError(_TOO_DEEP) from None


def parse_json_sequence(text: str) -> Iterator[Any]:
    """Each of the values that follow one another in a text, as jq prints them. Else ValueError."""
    position = 0
    while start := _VALUE_START.search(text, position):
        try:
            value, position = _FORGIVING.raw_decode(text, start.start())
        except RecursionError:
            raise ValueError(_TOO_DEEP) from None
        yield value
