"""Unescape the &, < and > that Reddit sends as entities without raw_json=1: once, and only then."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Any

from satirescout.sources.reddit.posts import as_seconds

_UNESCAPED = re.compile(r"[<>]|&(?!amp;|lt;|gt;)")
_SPACER = re.compile(r"&(?:amp;)?#(?:x200B|8203);", re.IGNORECASE)
_SPACER_LINE = re.compile(r"^ *&(?:amp;)?(?:#x200B|#8203|nbsp); *$\n*", re.IGNORECASE | re.MULTILINE)
# April 2023: Pushshift's rows, which are escaped, give way to Arctic Shift's, which are not.
_LAST_ESCAPED_DUMP = 1_680_307_200


def unescape(text: str | None) -> str | None:
    if text is None or "&" not in text:
        return text
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")


def response_is_escaped(rows: Iterable[dict[str, Any]], *, default: bool) -> bool:
    """Detect escaping in a whole response by a vote of its rows, so that an edited one cannot mislead."""
    votes = Counter(map(_evidence, rows))
    return default if votes[True] == votes[False] else votes[True] > votes[False]


def row_is_escaped(row: dict[str, Any], *, archived: bool = True) -> bool:
    """Detect escaping in one row, as dumps mix all years. A script's row with only entities lacked raw_json=1."""
    if (verdict := _evidence(row)) is not None or not archived:
        return verdict is not False
    created = as_seconds(row.get("created_utc"))
    return "_meta" not in row and created is not None and created < _LAST_ESCAPED_DUMP


def without_spacers(text: str | None) -> str | None:
    """Remove the entities with which Reddit's editor marks an empty paragraph."""
    if text is None or "&" not in text:
        return text
    return _SPACER.sub("", _SPACER_LINE.sub("", text)).strip() or None


def _evidence(row: dict[str, Any]) -> bool | None:
    rendered = row.get("selftext_html") or row.get("body_html")
    if isinstance(rendered, str) and rendered.startswith(("<", "&lt;")):
        return rendered[0] == "&"
    for name in ("title", "selftext", "body"):
        if isinstance(text := row.get(name), str) and _UNESCAPED.search(text):
            return False
    # Reddit writes the thumbnail's address itself, so an entity there is not the author's.
    if isinstance(thumbnail := row.get("thumbnail"), str) and "&" in thumbnail:
        return "&amp;" in thumbnail
    return None
