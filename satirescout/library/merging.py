"""Merge two observations of one record, so that the order of loading does not matter.

The later observation wins field by field, absence never erases, and a withdrawal removes all that was observed
before it. A row's `field_times` dates the fields that are older than its latest observation.
"""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

from satirescout.analysis.ranking import RankingFeatures
from satirescout.library.rows import NO_RUN, FieldTimes, StoredRow, row_of
from satirescout.library.withdrawals import Stamp, Withdrawal, stamp_of
from satirescout.records import Trend
from satirescout.records.kinds import AnyRecord
from satirescout.records.story import Story
from satirescout.sources.satire.entries import EXCERPT_NOTE

Parse = Callable[[StoredRow], AnyRecord]
_Fields = dict[str, tuple[Stamp, Any]]

# What a source says. All else in a record is analysis, which follows the text.
_SECTIONS = ("source", "content", "engagement", "extra")
_PLAIN_FIELDS = ("headline", "body")
_TEXT_FIELDS = ("content/selftext", "body")
# These describe the observation itself, so a null replaces a value.
_PROVENANCE = ("source/crawl_time", "source/retrieved_at", "source/route")
_NEVER: Stamp = (-1, -1)
_MISSING_NOTE = re.compile(r"(.+?) (?:is|are) missing: ")


@dataclass(frozen=True, slots=True)
class _Version:
    row: StoredRow
    story: Story
    document: dict[str, Any]
    stamp: Stamp
    fields: _Fields
    times: FieldTimes

    @classmethod
    def of(cls, row: StoredRow, story: Story) -> "_Version":
        times = FieldTimes.model_validate_json(row["field_times"] or "{}")
        document, stamp = story.model_dump(mode="json"), stamp_of(story, times.observed_at)
        fields = {path: (times.earlier.get(path, stamp), value) for path, value in _observed(document)}
        if EXCERPT_NOTE in story.notes:  # An excerpt loses to a whole text of any age.
            for path in fields.keys() & _TEXT_FIELDS:
                fields[path] = (0, fields[path][0][1]), fields[path][1]
        return cls(row, story, document, stamp, fields, times)

    @property
    def text_stamp(self) -> Stamp:
        return next((self.fields[path][0] for path in _TEXT_FIELDS if path in self.fields), _NEVER)


def merged_row(
    rows: Sequence[StoredRow], withdrawals: Sequence[Withdrawal], parse: Parse
) -> StoredRow | None:
    """Merge the rows of one key, or return None if it is withdrawn. Of two with the same times, the last wins."""
    if any(each.reason == "purged" for each in withdrawals):
        return None
    if len(rows) == 1 and not withdrawals:
        return rows[0]
    pairs = [(row, parse(row)) for row in rows]
    if trends := [(row, record) for row, record in pairs if isinstance(record, Trend)]:
        row = max(reversed(trends), key=lambda pair: _trend_order(pair[1]))[0]
    else:
        versions = [_Version.of(row, record) for row, record in pairs if isinstance(record, Story)]
        if (story_row := _merged_story(sorted(versions, key=lambda each: each.stamp), withdrawals)) is None:
            return None
        row = story_row
    last = max(reversed(rows), key=lambda each: (each["crawled_at"], each["run_id"] != NO_RUN))
    listed_on = min(filter(None, (each["listed_on"] for each in rows)), default=0)
    return row | {"run_id": last["run_id"], "crawled_at": last["crawled_at"], "listed_on": listed_on}


def _trend_order(trend: Trend) -> tuple[str, int, str]:
    """Order a trend's observations by day, then by their figures, so a retry that got fewer replaces nothing."""
    figures = (trend.growth_7d is not None) + (trend.views_or_posts is not None)
    return trend.crawl_time[:10], figures, trend.crawl_time


def _merged_story(versions: list[_Version], withdrawals: Sequence[Withdrawal]) -> StoredRow | None:
    latest = versions[-1]
    # A story that was collected as adult was asked for as such.
    is_wanted = any(each.story.is_marked_adult for each in versions)
    withdrawn = max(
        (each.stamp for each in withdrawals if not (each.reason == "nsfw" and is_wanted)), default=_NEVER
    )
    if latest.stamp <= withdrawn:
        return None
    deleted: dict[str, Stamp] = {}
    for version in versions:
        for comment_id, stamp in version.times.deleted_comments.items():
            deleted[comment_id] = max(stamp, deleted.get(comment_id, _NEVER))
    fields: _Fields = {}
    for version in reversed(versions):
        quoting = _flags_of_deleted_comments(version, deleted)
        for path, (stamp, value) in version.fields.items():
            is_gone = path in quoting or stamp <= max(withdrawn, deleted.get(_comment_id(path), _NEVER))
            if not is_gone and stamp > fields.get(path, (_NEVER,))[0]:
                fields[path] = stamp, value
    earlier = {path: stamp for path, (stamp, _) in sorted(fields.items()) if stamp != latest.stamp}
    times = FieldTimes(
        observed_at=latest.times.observed_at, earlier=earlier, deleted_comments=dict(sorted(deleted.items()))
    ).column()
    values = {path: value for path, (_, value) in fields.items()}
    if values == {path: value for path, (_, value) in latest.fields.items()}:
        return latest.row | {"field_times": times}
    has_text = any(path in values for path in _TEXT_FIELDS)
    analysed = max(reversed(versions), key=lambda each: each.text_stamp) if has_text else latest
    story = type(latest.story).model_validate(_document(analysed, latest, fields))
    features = RankingFeatures(*(analysed.row[name] for name in RankingFeatures._fields))
    # With no rules version, the mixed record is analysed again before anyone sees it.
    return row_of(story, NO_RUN, features) | {"field_times": times}


def _flags_of_deleted_comments(version: _Version, deleted: dict[str, Stamp]) -> set[str]:
    """Return the paths of the flags whose evidence stands in a deleted comment alone, and so goes with it."""
    if not deleted:
        return set()
    gone: list[str] = []
    live = [version.story.title, version.story.text or ""]
    for path, (stamp, value) in version.fields.items():
        if _comment_id(path) and path.endswith("/body"):
            (gone if stamp <= deleted.get(_comment_id(path), _NEVER) else live).append(value)
    return {
        path
        for path, (_, flag) in version.fields.items()
        if path.startswith("flags/")
        and any(flag["evidence"].strip("…") in text for text in gone)
        and not any(flag["evidence"].strip("…") in text for text in live)
    }


def _observed(document: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    """Yield each field that the source gave, by its path. A safety flag counts, so that an edit releases nothing."""
    fields = {name: document.get(name) for name in _PLAIN_FIELDS}
    for section in _SECTIONS:
        fields |= {f"{section}/{name}": value for name, value in (document.get(section) or {}).items()}
    # These have no null, and hold a default when the route could not tell.
    if fields.get("engagement/score") is None and not fields.get("engagement/awards"):
        fields.pop("engagement/awards", None)
    if fields.get("content/selftext") is None and not fields.get("content/link_post"):
        fields.pop("content/link_post", None)
    for comment in document.get("comments", ()):
        fields |= {f"comments/{comment['comment_id']}/{name}": value for name, value in comment.items()}
    for flag in (document.get("safety") or {}).get("flags", ()):
        fields[f"flags/{sha256(json.dumps(flag).encode()).hexdigest()[:12]}"] = flag
    return ((path, value) for path, value in fields.items() if value is not None or path in _PROVENANCE)


def _comment_id(path: str) -> str:
    return path.removeprefix("comments/").rpartition("/")[0] if path.startswith("comments/") else ""


def _document(analysed: _Version, latest: _Version, fields: _Fields) -> dict[str, Any]:
    document = {name: value for name, value in analysed.document.items() if name not in _PLAIN_FIELDS}
    document |= {section: {} for section in _SECTIONS if section in document}
    comments: dict[str, dict[str, Any]] = {}
    flags = []
    for path, (_, value) in fields.items():
        section, _, name = path.partition("/")
        if section == "comments":
            comments.setdefault(_comment_id(path), {})[path.rpartition("/")[2]] = value
        elif section == "flags":
            flags.append(value)
        elif name:
            document[section][name] = value
        else:
            document[section] = value
    if document.get("content", {}).get("selftext"):
        document["content"]["link_post"] = False
    if "comments" in document:
        is_mixed = len({stamp for path, (stamp, _) in fields.items() if _comment_id(path)}) > 1
        document["comments"] = _in_thread_order(comments) if is_mixed else list(comments.values())
    if document.get("safety"):
        flags.sort(key=lambda flag: (flag["category"], flag["evidence"]))
        document["safety"] |= {"needs_review": bool(flags), "flags": flags}
    filled = {path.rpartition("/")[2] for path in fields if not _comment_id(path)}
    filled |= {"comments"} if comments else set()
    notes = [note for note in latest.story.notes if note != EXCERPT_NOTE and not _is_outdated(note, filled)]
    return document | {
        "notes": notes + [EXCERPT_NOTE] * (EXCERPT_NOTE in analysed.story.notes),
        "grade": latest.document["grade"],
    }


def _is_outdated(note: str, filled: set[str]) -> bool:
    missing = _MISSING_NOTE.match(note)
    return missing is not None and filled.issuperset(re.split(r", | and ", missing[1]))


def _in_thread_order(comments: dict[str, dict[str, Any]]) -> list[dict[str, Any]]:
    """Put parents first, and the best of each level first."""
    replies: dict[str | None, list[str]] = {}
    for comment_id in sorted(comments, key=lambda each: (-comments[each].get("score", 0), each)):
        parent = comments[comment_id].get("parent_id", "").removeprefix("t1_")
        replies.setdefault(parent if parent in comments else None, []).append(comment_id)
    ordered, waiting = [], replies.pop(None, [])[::-1]
    while waiting:
        ordered.append(waiting.pop())
        waiting += replies.pop(ordered[-1], [])[::-1]
    ordered += [each for cycle in replies.values() for each in cycle]
    return [comments[each] for each in ordered]
