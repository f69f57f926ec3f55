"""JSON, read fast when it is clean and forgivingly when it is not."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import orjson

from satirescout.core.files import limits
from satirescout.core.files.encodings import decode_text

# orjson reserves about twelve times its input before it starts.
_FAST_PATH_BYTES = 8 * limits.MEBIBYTE
_TOO_DEEP = f"it is nested too deeply (the limit is about {limits.MAX_NESTING} levels)"
_FORGIVING = json.JSONDecoder(strict=False)
_VALUE_START = re.compile(r"[^\s\ufeff]")
_COMMA = re.compile(r"\s*+,\s*+")
_ESCAPE = re.compile(r"(\\\\)|\\u0000")
_TOKEN = re.compile(r'[,\[{]|"(?:[^"\\]++|\\.)*+"?', re.DOTALL)


def parse_json(data: bytes) -> Any:
    """One value, in any encoding, lone surrogates and raw control characters included. Else ValueError."""
    if len(data) <= _FAST_PATH_BYTES:
        try:
            return orjson.loads(data)
        except orjson.JSONDecodeError as error:
            if "depth" in error.msg or "recursion" in error.msg:
                raise ValueError(_TOO_DEEP) from None
    return parse_json_text(decode_text(data))


def parse_json_text(text: str) -> Any:
    _check_size(text)
    with _limits_named():
        return _FORGIVING.decode(text)


def parse_json_sequence(text: str) -> Iterator[Any]:
    """Each of the values that follow one another in a text, as jq prints them. Else ValueError.

    An array that breaks off is yielded with the whole objects that it has, before the error.
    """
    _check_size(text)
    position = 0
    while start := _VALUE_START.search(text, position):
        try:
            with _limits_named():
                value, position = _FORGIVING.raw_decode(text, start.start())
        except json.JSONDecodeError:
            if start[0] == "[" and (members := _whole_members(text, start.end())):
                yield members
            raise
        yield value


def repair_texts(fields: dict[str, Any]) -> dict[str, Any]:
    """With no NUL and no half of a surrogate pair at any depth, which a database or UTF-8 cannot hold."""
    with suppress(TypeError):
        if rb"\u0000" not in orjson.dumps(fields):
            return fields
    with _limits_named():
        text = _ESCAPE.sub(lambda each: each[1] or "", json.dumps(fields, ensure_ascii=False))
        return dict(json.loads(text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")))


def _whole_members(text: str, position: int) -> list[Any]:
    members = []
    with suppress(ValueError, RecursionError):
        while (start := _VALUE_START.search(text, position)) and start[0] == "{":
            member, position = _FORGIVING.raw_decode(text, start.start())
            members.append(member)
            if not (comma := _COMMA.match(text, position)):
                break
            position = comma.end()
    return members


def _check_size(text: str) -> None:
    """Before parsing, since "[]," takes thirty times its length once it is parsed."""
    if len(text) <= limits.MAX_RECORD_BYTES and sum(map(text.count, ",[{")) <= limits.MAX_JSON_VALUES:
        return
    values = 0
    for token in _TOKEN.finditer(text):
        length = token.end() - token.start()
        values += length == 1
        if values > limits.MAX_JSON_VALUES:
            raise ValueError(f"it has more than {limits.MAX_JSON_VALUES:,} values, which is the limit")
        if length > limits.MAX_RECORD_BYTES:
            raise ValueError(f"it has a string that is over {limits.in_words(limits.MAX_RECORD_BYTES)} long")


@contextmanager
def _limits_named() -> Iterator[None]:
    try:
        yield
    except json.JSONDecodeError as error:
        before = error.doc[max(0, error.pos - 200) : error.pos].rstrip()
        if before.endswith(",") and error.doc.startswith(("]", "}"), error.pos):
            raise json.JSONDecodeError("Remove the comma before the bracket", error.doc, error.pos) from None
        raise
    except RecursionError:
        raise ValueError(_TOO_DEEP) from None
    except MemoryError:
        raise ValueError("it needs more memory to read than there is") from None
    except ValueError:
        raise ValueError("it has a number of thousands of digits") from None
