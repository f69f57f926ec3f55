"""Revise every day's folder: remove withdrawn stories and deleted comments, and mask by today's rules."""

import json
import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, TypeVar

import orjson
from pydantic import TypeAdapter

from satirescout.analysis.privacy import mask, mask_story, masker
from satirescout.core.config import Language
from satirescout.core.errors import OutputError
from satirescout.core.files.sanitize import safe_line
from satirescout.core.files.write import write_whole
from satirescout.library.keys import key_of_id
from satirescout.library.library import Library
from satirescout.library.refresh import is_no_longer_kept
from satirescout.library.rules import release_hash
from satirescout.records import Trend
from satirescout.records.kinds import KINDS, AnyRecord, story_kinds
from satirescout.records.post import Post
from satirescout.records.reddit import without_slug
from satirescout.records.run import SourceReport
from satirescout.records.story import Story
from satirescout.reports.shortlist.briefs import Section
from satirescout.reports.shortlist.entries import Entry
from satirescout.reports.shortlist.folder import (
    BRIEFS,
    DAY_PATTERN,
    DayState,
    keyed_lines,
    read_file,
    write_shortlist,
    write_trend_report,
)
from satirescout.reports.shortlist.ranking import Shortlist
from satirescout.reports.trend_report import TrendReport

_Listed = TypeVar("_Listed", Entry, Section)

# An entry's fields that quote no story. A credit, in `rights`, may name the author.
_UNQUOTED = frozenset(
    {"id", "kind", "source", "source_url", "published_at", "rights", "model", "rising_themes"}
)
_HELD_LINE = re.compile(r"^(?:(\d+) stor\w+ \w+ held |另有 (\d+) 个)", re.MULTILINE)


def revise_days(out: Path, library: Library, lang: Language) -> list[Path]:
    """Return the days whose files were rewritten."""
    return [folder for folder in sorted(out.glob(DAY_PATTERN)) if _Day(folder, library).revise(lang)]


class _Day:
    def __init__(self, folder: Path, library: Library) -> None:
        self._folder, self._library = folder, library
        self._state = DayState.load(library, folder) or _state_from_files(folder)
        self._is_masked = self._state.masked_by == release_hash()
        self._feeds = {feed: list(keyed_lines(feed)) for feed in folder.glob("*.jsonl")}
        self._entries = _listed(folder / "shortlist.json", Entry)
        self._sections = _listed(folder / BRIEFS, Section)
        keys = {key for lines in self._feeds.values() for key, _ in lines if key}
        for entry in (*self._entries, *(each for section in self._sections for each in section.entries)):
            keys.update(key_of_id(each.id) for each in (entry, *entry.episodes, *entry.copies))
        self._gone = library.records.withdrawn_among(keys)
        self._deleted_comments = library.records.deleted_comments_of(keys)
        self._texts: dict[str, list[str]] = {}
        """By key, as they were before today's masking, which can find a surname in a text that no card quotes."""

    def revise(self, lang: Language) -> bool:
        feeds = {
            feed: [self._revised(key, line) for key, line in lines] for feed, lines in self._feeds.items()
        }
        changed = [feed for feed, lines in feeds.items() if lines != [line for _, line in self._feeds[feed]]]
        entries = self._revised_entries(self._entries)
        sections = [
            each.model_copy(update={"entries": self._revised_entries(each.entries)})
            for each in self._sections
        ]
        trend_feed = self._folder / "trends.jsonl"
        is_page_changed = (entries, sections) != (self._entries, self._sections)
        if is_page_changed or trend_feed in changed:
            records = map(_parsed, feeds.get(trend_feed, ()))
            trends = TrendReport([each for each in records if isinstance(each, Trend)], lang=lang)
            if trend_feed in changed:
                write_trend_report(self._folder, trends)
            if is_page_changed:
                state, day = self._state, datetime.fromisoformat(self._folder.name[:10]).replace(tzinfo=UTC)
                shortlist = Shortlist(entries, day, state.held, state.failed, trends, state.withdrawn)
                shortlist.sections = sections
                write_shortlist(self._folder, shortlist, lang)
        for feed in changed:
            write_whole(feed, b"".join(feeds[feed]))
        if not self._is_masked:
            self._state.masked_by = release_hash()
            self._state.save(self._library, self._folder)
        return is_page_changed or bool(changed)

    def _revised(self, key: str | None, line: bytes) -> bytes:
        if key in self._gone:
            return b""
        deleted = self._deleted_comments.get(key or "")
        if not key or (self._is_masked and not deleted) or not (record := _parsed(line)):
            return line
        before = record.model_dump_json()
        if isinstance(record, Trend):
            if record.content_type not in ("hashtag", "keyword"):
                record.name = mask(record.name, keep_names=True)
        elif is_no_longer_kept(record):
            self._gone.add(key)
            return b""
        else:
            self._texts[key] = _texts_of(record)
            _revise_story(record, deleted or set())
        after = record.model_dump_json()
        return line if after == before else safe_line(after.encode())

    def _revised_entries(self, entries: list[Entry]) -> list[Entry]:
        return list(filter(None, map(self._revised_entry, entries)))

    def _revised_entry(self, entry: Entry) -> Entry | None:
        parts = [key_of_id(each.id) for each in (entry, *entry.episodes)]
        # A card may quote any episode.
        if not self._gone.isdisjoint(parts) or entry.source.lower().startswith("r/u_"):
            return None
        copies = [each for each in entry.copies if key_of_id(each.id) not in self._gone]
        entry = entry.model_copy(update={"copies": copies})
        if self._is_masked:
            return entry
        fields, kind = entry.model_dump(), story_kinds().get(entry.kind)
        texts = [*_quotations(fields), *(text for key in parts for text in self._texts.get(key, ()))]
        masked = Entry.model_validate(
            _masked(fields, masker(texts, keep_names=bool(kind and kind.is_fiction)))
        )
        for old, new in zip(
            (entry, *entry.episodes, *copies), (masked, *masked.episodes, *masked.copies), strict=True
        ):
            if new.title != old.title:  # The link's slug spells the title out again.
                new.source_url = without_slug(new.source_url)
        masked.card.source_url = masked.card.source_url and masked.source_url
        return masked


def _parsed(line: bytes) -> AnyRecord | None:
    """Return None for a line that is no record, such as one in a file of the user's own."""
    with suppress(ValueError, LookupError, TypeError):
        model: Any = KINDS[orjson.loads(line)["kind"]]
        record: AnyRecord = model.model_validate_json(line)
        return record
    return None


def _texts_of(story: Story) -> list[str]:
    return [story.title, story.text or "", *story.comment_texts]


def _revise_story(story: Story, deleted_comments: set[str]) -> None:
    before = _texts_of(story)
    if isinstance(story, Post):
        story.comments = [
            each for each in story.comments if each.is_live() and each.comment_id not in deleted_comments
        ]
    if story.safety:
        was, now = "\n".join(before), "\n".join(_texts_of(story))
        masked = masker(before, keep_names=story.is_fiction)
        story.safety.flags = [
            flag.model_copy(update={"evidence": masked(flag.evidence)})
            for flag in story.safety.flags
            if (quoted := flag.evidence.strip("…")) in now or quoted not in was
        ]
        story.safety.needs_review = bool(story.safety.flags)
    mask_story(story)


def _quotations(value: Any) -> Iterable[str]:
    found: list[str] = []
    _masked(value, found.append)
    return found


def _masked(value: Any, function: Any) -> Any:
    if isinstance(value, dict):
        return {name: each if name in _UNQUOTED else _masked(each, function) for name, each in value.items()}
    if isinstance(value, list):
        return [_masked(each, function) for each in value]
    return function(value) if isinstance(value, str) else value


def _listed(path: Path, model: type[_Listed]) -> list[_Listed]:
    try:
        return TypeAdapter(list[model]).validate_json(read_file(path) or b"[]")  # type: ignore[valid-type]
    except ValueError:
        raise OutputError(
            f"{path} is damaged, so withdrawn stories cannot be removed from that day; delete its shortlist files"
        ) from None


def _state_from_files(folder: Path) -> DayState:
    """Rebuild the state of a folder that release 0.1.0 wrote, or that has been moved."""
    heading = read_file(folder / "shortlist.md").decode(errors="replace").partition("\n## ")[0]
    held = _HELD_LINE.search(heading)
    return DayState(held=int(held[1] or held[2]) if held else 0, failed=_failed_sources(folder))


def _failed_sources(folder: Path) -> list[SourceReport]:
    with suppress(ValueError, AttributeError):
        stats = json.loads(read_file(folder / "stats.json"))
        failed = [
            name.removesuffix("status")
            for name, value in stats.items()
            if value == "failed" and name.endswith("/status")
        ]
        return [
            SourceReport.model_validate(
                {"name": prefix.removeprefix("source/").removesuffix("/")}
                | {
                    name.removeprefix(prefix): value
                    for name, value in stats.items()
                    if name.startswith(prefix)
                }
            )
            for prefix in failed
        ]
    return []
