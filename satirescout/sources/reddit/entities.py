"""Without raw_json=1, Reddit sends &, < and > as entities. They are undone once, and only then."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Any

from satirescout.sources.reddit.posts import as_seconds

_UNESCAPED = re.compile(r"[<>]|&(?!amp;|lt;|gt;)")
# April 2023: Pushshift's rows, which are escaped, give way to Arctic Shift's, which are not.
_LAST_ESCAPED_DUMP = 1_680_307_200


def unescape(text: str | None) -> str | None:
    if text is None or "&" not in text:
        return text
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")


def answer_is_escaped(rows: Iterable[dict[str, Any]], *, default: bool) -> bool:
    """One answer is escaped throughout or not at all. Its rows vote, so that an edited one cannot mislead."""
    votes = Counter(map(_evidence, rows))
    return default if votes[True] == votes[False] else votes[True] > votes[False]


def row_is_escaped(row: dict[str, Any]) -> bool:
    """Dumps and the archive mix rows of all years, so each is judged alone."""
    if (verdict := _evidence(row)) is not None:
        return verdict
    created = as_seconds(row.get("created_utc"))
    return "_meta" not in row and created is not None and created < _LAST_ESCAPED_DUMP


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
