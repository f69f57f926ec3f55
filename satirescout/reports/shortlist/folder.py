"""Write a scout's dated folder from the library, and remove withdrawn stories from every day's folder."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

import orjson
from pydantic import TypeAdapter

from satirescout.core.config import Language
from satirescout.core.errors import OutputError
from satirescout.core.files.sanitize import safe_line
from satirescout.core.files.write import write_whole
from satirescout.library.keys import key_of_id
from satirescout.library.library import Library
from satirescout.records import Trend
from satirescout.records.run import SourceReport
from satirescout.reports.shortlist.documents import FORMATS, render_shortlist
from satirescout.reports.shortlist.entries import Entry
from satirescout.reports.shortlist.ranking import Shortlist
from satirescout.reports.trend_report import TrendReport

_OUT_FOLDERS = "scout/out_folders"
_DAY_PATTERN = "[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9]*/"


def remember_out_folder(library: Library, out: Path) -> None:
    """Record where a scout writes, so that a purge can find its files."""
    known = {*json.loads(library.kv.get(_OUT_FOLDERS) or "[]"), str(out.resolve())}
    library.kv.set(_OUT_FOLDERS, json.dumps(sorted(known)))


def out_folders(library: Library) -> list[Path]:
    """Return those of this machine. The default is among them, since release 0.1.0 recorded none."""
    known = {*map(Path, json.loads(library.kv.get(_OUT_FOLDERS) or "[]")), Path("out").resolve()}
    return sorted(each for each in known if any(each.glob(_DAY_PATTERN)))


def write_day(
    folder: Path, feeds: Iterable[Path], library: Library, shortlist: Shortlist, lang: Language
) -> None:
    """The crawls append to the day's feeds. Each record then stands once, as the library has it."""
    for feed in filter(Path.exists, feeds):
        lines = {key: line for key, line in _keyed_lines(feed) if key}
        library.refresher.for_export_of(list(lines))
        lines |= {key: safe_line(each.encode()) for key, each in library.records.documents_of(lines).items()}
        write_whole(feed, b"".join(lines.values()))
    _write_shortlist(folder, shortlist, lang)
    if shortlist.trends:
        _write_trend_report(folder, shortlist.trends)


def remove_withdrawn(out: Path, library: Library, lang: Language) -> list[Path]:
    """Rewrite each day's files without what is withdrawn or purged, and return the days that changed."""
    return [folder for folder in sorted(out.glob(_DAY_PATTERN)) if _remove_from_day(folder, library, lang)]


def _remove_from_day(folder: Path, library: Library, lang: Language) -> bool:
    feeds = {feed: list(_keyed_lines(feed)) for feed in folder.glob("*.jsonl")}
    entries = _listed(folder)
    named = [each.id for entry in entries for each in (entry, *entry.episodes, *entry.copies)]
    keys = {key for lines in feeds.values() for key, _ in lines if key} | set(map(key_of_id, named))
    if not (gone := library.records.withdrawn_among(keys)):
        return False
    kept = {feed: [line for key, line in lines if key not in gone] for feed, lines in feeds.items()}
    changed = [feed for feed, lines in feeds.items() if any(key in gone for key, _ in lines)]
    sources, trend_feed = _sources(folder), folder / "trends.jsonl"
    trends = TrendReport(
        [
            Trend.model_validate_json(line)
            for key, line in feeds.get(trend_feed, ())
            if key and key not in gone
        ],
        lang=lang,
    )
    if trend_feed in changed:
        _write_trend_report(folder, trends)
    if not gone.isdisjoint(map(key_of_id, named)):
        entries = [
            entry.model_copy(
                update={"copies": [each for each in entry.copies if key_of_id(each.id) not in gone]}
            )
            for entry in entries
            # A card may quote any episode.
            if gone.isdisjoint(key_of_id(each.id) for each in (entry, *entry.episodes))
        ]
        made_at = datetime.fromisoformat(folder.name[:10]).replace(tzinfo=UTC)
        _write_shortlist(folder, Shortlist(entries, made_at, held=0, failed=sources, trends=trends), lang)
    for feed in changed:
        write_whole(feed, b"".join(kept[feed]))
    return True


def _write_shortlist(folder: Path, shortlist: Shortlist, lang: Language) -> None:
    # The JSON goes last: while it names a withdrawn story, an interrupted rewrite is done again.
    for form in sorted(FORMATS, key=lambda form: form == "json"):
        write_whole(folder / f"shortlist.{form}", render_shortlist(shortlist, form, lang))


def _write_trend_report(folder: Path, report: TrendReport) -> None:
    for form in ("html", "md"):
        write_whole(folder / f"trend-report.{form}", report.render(form).encode())


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except FileNotFoundError:
        return b""
    except OSError as error:
        raise OutputError(f"cannot read {path} to remove withdrawn stories: {error.strerror}") from None


def _keyed_lines(feed: Path) -> Iterator[tuple[str | None, bytes]]:
    """Yield each line with its record's key, or with None if it holds no record."""
    for line in _read(feed).splitlines(keepends=True):
        key = None
        with suppress(ValueError, LookupError, AttributeError, TypeError):
            record = orjson.loads(line)
            ids = (value for name, value in record.items() if name.endswith("_id"))
            key = key_of_id(next(ids, None) or record["source"]["url"])
        yield key, line


def _listed(folder: Path) -> list[Entry]:
    path = folder / "shortlist.json"
    try:
        return TypeAdapter(list[Entry]).validate_json(_read(path) or b"[]")
    except ValueError:
        raise OutputError(
            f"{path} is damaged, so withdrawn stories cannot be removed from that day; delete its shortlist files"
        ) from None


def _sources(folder: Path) -> list[SourceReport]:
    """Read back the day's failed sources, which head its page."""
    with suppress(ValueError, AttributeError):
        stats = json.loads(_read(folder / "stats.json"))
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
