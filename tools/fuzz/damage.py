"""Mutate a response while keeping most of its structure, to reach further than random bytes."""

import json
import re
from random import Random
from typing import Any

_DEEP = "\0deep"
_VALUES: list[Any] = [
    *(None, True, False, 0, -1, 0.5, 2**63, -(2**63), 10**400, 1e308, float("nan"), float("inf")),
    *(
        "",
        " ",
        "0",
        "-1",
        "9" * 5000,
        "٣",
        "²",
        "\0",
        "\ud800",
        "a\udfff\0b",
        "\x1c",
        "#",
        "<",
        "//[",
        "&#0;",
    ),
    *("0001-01-01T00:00:00+23:59", "9999-12-31T23:59:59-23:59", [], [None], [[]], {}, {"": None}, _DEEP),
]
_SCRAPS = [
    *(
        b"<",
        b">",
        b"&",
        b'"',
        b"\0",
        b"\xff",
        b"<!--",
        b"<?",
        b"<![CDATA[",
        b"]]>",
        b"</html>",
        b"<b>" * 1100,
    ),
    *(
        b"&#0;",
        b"&#xD800;",
        b"&#x110000;",
        b"&a;",
        b"\xed\xa0\x80",
        b"9" * 5000,
        b"//[",
        b"<!DOCTYPE a [",
        b"",
    ),
    *(b"0001-01-01T00:00:00+23:59", b"9999-12-31T23:59:59-23:59"),
]
_JSON_START = re.compile(rb"[\[{]")
_PIECE = re.compile(rb'<[^<>]*>|(?<=>)[^<>]+|(?<==")[^"]*')
_VALUE = re.compile(rb'(?<==")[^"]*')


def damaged(body: bytes, random: Random) -> bytes:
    """Swap or drop one JSON value, or else one tag, text or attribute."""
    if (start := _JSON_START.search(body)) and (changed := _in_json(body[start.start() :], random)):
        return body[: start.start()] + changed
    pieces = [*_PIECE.finditer(body), *_VALUE.finditer(body)]
    begin, end = random.choice(pieces).span() if pieces else (random.randint(0, len(body)),) * 2
    scrap = random.choice([*_SCRAPS, *(piece[0] for piece in pieces[:10])])
    return body[:begin] + scrap + body[random.choice([begin, end]) :]


def _in_json(body: bytes, random: Random) -> bytes | None:
    try:
        text = body.decode()
        value, end = json.JSONDecoder().raw_decode(text)
        # A page that holds JSON has markup to damage as well.
        if "<" in text[end:] and random.random() < 0.5:
            return None
        top = [value]
        holder, key = random.choice(_places(top))
        old = holder[key]
        if isinstance(old, str) and old.startswith(("[", "{", "<")) and random.random() < 0.8:
            holder[key] = damaged(old.encode(), random).decode(errors="surrogateescape")
        elif holder is not top and random.random() < 0.15:
            del holder[key]
        else:
            holder[key] = random.choice(_VALUES)
        depth = random.choice([500, 1000, 5000])
        return (
            json.dumps(top[0]).replace(json.dumps(_DEEP), "[" * depth + "]" * depth) + text[end:]
        ).encode()
    except (ValueError, RecursionError):
        return None


def _places(top: list[Any]) -> list[tuple[Any, Any]]:
    places: list[tuple[Any, Any]] = [(top, 0)]
    for holder, key in places:
        if isinstance(value := holder[key], dict | list):
            places += [(value, inner) for inner in (value if isinstance(value, dict) else range(len(value)))]
    return places
