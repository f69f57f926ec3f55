"""Compare records with the responses that they came from.

The extraction is the grader's own and is kept minimal: the parsers could not vouch for themselves.
"""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from satirescout.core.files import decode_text, json_or_none
from satirescout.core.json_values import as_number, as_numeral, as_text
from satirescout.rubrics.model import NOT_APPLICABLE, Fault, Verdict
from satirescout.rubrics.reddit.accuracy import permalink_parts
from satirescout.rubrics.reddit.post import Post
from satirescout.rubrics.values import as_date, start_tags

_FIELDS = ("source.source_url", "engagement.score", "engagement.num_comments", "source.created_utc")
# Stands beside a field's values, to say that it has some.
_GIVEN = {field: (field, ...) for field in _FIELDS}
_JSON_START = re.compile(rb"(?:\xef\xbb\xbf)?\s*+[\[{]")
_DATA = frozenset({"data-fullname", "data-permalink", "data-score", "data-comments-count", "data-timestamp"})
_ENTRY = re.compile(r"<entry[\s>]")
_ENTRY_ID = re.compile(r"<id>t3_(\w++)<")
_ENTRY_LINK = re.compile(r'<link href="https?://[^/"<]*+([^"<]*+)"')
_ENTRY_TIME = re.compile(r"<published>([^<]*+)<")


class _Stated(NamedTuple):
    """What one answer said of a post, in the order of `_FIELDS`."""

    community: str | None
    score: float | None
    num_comments: float | None
    created_utc: float | None


class ResponseTally:
    def __init__(self) -> None:
        # A post may be answered twice, in a listing and in its thread, with different counts.
        self._stated: dict[str, set[tuple[str, object]]] = {}
        self._mismatches: Counter[str] = Counter()
        self._compared = self._unmatched = 0

    def see_response(self, body: bytes) -> None:
        for post_id, stated in _posts(body):
            known = self._stated.setdefault(post_id, set())
            for field, value in zip(_FIELDS, stated, strict=True):
                if value is not None:
                    known.update([(field, value), _GIVEN[field]])

    def see_record(self, post: Post) -> None:
        known = self._stated.get((post.post_id or "").removeprefix("t3_"))
        if known is None:
            self._unmatched += 1
            return
        self._compared += 1
        link = permalink_parts(as_text(post.source.get("source_url")))
        written = _Stated(
            link[0] if link else None,
            as_number(post.engagement.get("score")),
            as_number(post.engagement.get("num_comments")),
            _whole(as_number(post.source.get("created_utc"))),
        )
        for field, value in zip(_FIELDS, written, strict=True):
            if _GIVEN[field] not in known or (field, value) in known:
                continue
            if value is not None:
                self._mismatches[f"`{field}` differs from the answer"] += 1
            elif field != "source.source_url" and not post.has_note_on(field.partition(".")[2]):
                self._mismatches[f"`{field}` is null with no note, though the answer gives it"] += 1

    def verdict(self) -> Verdict:
        faults = [
            Fault(f"{cause} ({count} of {self._compared} records)", 15 + 15 * count / self._compared)
            for cause, count in self._mismatches.items()
        ]
        if self._stated and self._unmatched:
            note = "`post_id` is in no answer, so only unit and plausibility were checked"
            faults.append(Fault(f"{note} ({self._unmatched} of {self._unmatched + self._compared} records)"))
        return faults or NOT_APPLICABLE


def _posts(body: bytes) -> Iterator[tuple[str, _Stated]]:
    if _JSON_START.match(body):
        return _json_posts(body)
    return (_atom_posts if b"<feed" in body[:1024] else _html_posts)(decode_text(body))


def _json_posts(body: bytes) -> Iterator[tuple[str, _Stated]]:
    waiting: list[Any] = [json_or_none(body)]
    while waiting:
        node = waiting.pop()
        if isinstance(node, list):
            waiting += node
        elif isinstance(node, dict):
            if "title" in node and (post_id := as_text(node.get("id"))):
                values = (node.get(key) for key in ("permalink", "score", "num_comments", "created_utc"))
                yield post_id, _stated(*values)
            else:
                waiting += (node.get("data"), node.get("children"))


def _html_posts(page: str) -> Iterator[tuple[str, _Stated]]:
    for _, data in start_tags(page, _DATA):
        if data.get("data-fullname", "").startswith("t3_"):
            milliseconds = as_numeral(data.get("data-timestamp"))
            values = (data.get(key) for key in ("data-permalink", "data-score", "data-comments-count"))
            yield data["data-fullname"][3:], _stated(*values, milliseconds and milliseconds / 1000)


def _atom_posts(feed: str) -> Iterator[tuple[str, _Stated]]:
    for entry in _ENTRY.split(feed)[1:]:
        if name := _ENTRY_ID.search(entry):
            link, time = _ENTRY_LINK.search(entry), _ENTRY_TIME.search(entry)
            yield name[1], _stated(link and link[1], None, None, as_date(time and time[1]))


def _stated(*values: object) -> _Stated:
    permalink, score, comments, created = values
    link = permalink_parts(f"https://www.reddit.com{as_text(permalink)}")
    return _Stated(
        link[0] if link else None, as_numeral(score), as_numeral(comments), _whole(as_numeral(created))
    )


def _whole(seconds: float | None) -> int | None:
    return None if seconds is None else int(seconds)
