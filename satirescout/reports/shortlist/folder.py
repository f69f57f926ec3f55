"""Write a scout's dated folder from the library, and record what heads its page."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

import orjson
from pydantic import BaseModel

from satirescout.core.config import Language
from satirescout.core.errors import OutputError
from satirescout.core.files.sanitize import json_bytes, safe_line
from satirescout.core.files.write import write_whole
from satirescout.library.keys import indexable, key_of_id
from satirescout.library.library import Library
from satirescout.library.withdrawals import Withdrawal
from satirescout.records.run import SourceReport
from satirescout.reports.shortlist.documents import FORMATS, render_shortlist
from satirescout.reports.shortlist.ranking import Shortlist
from satirescout.reports.trend_report import TrendReport

_OUT_FOLDERS = "scout/out_folders"
BRIEFS = "briefs.json"
DAY_PATTERN = "[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9]*/"


class DayState(BaseModel):
    """What a day's files do not hold in a form that can be read back."""

    held: int = 0
    failed: list[SourceReport] = []
    withdrawn: list[Withdrawal] = []
    masked_by: str = ""
    """The version of the rules that last masked the files."""

    @classmethod
    def load(cls, library: Library, folder: Path) -> "DayState | None":
        stored = library.kv.get(_state_key(folder))
        return cls.model_validate_json(stored) if stored else None

    def save(self, library: Library, folder: Path) -> None:
        library.kv.set(_state_key(folder), self.model_dump_json())


def _state_key(folder: Path) -> str:
    return indexable(f"scout/folder/{folder.resolve()}")


def remember_out_folder(library: Library, out: Path) -> None:
    """Record where a scout writes, so that a purge can find its files."""
    known = {*json.loads(library.kv.get(_OUT_FOLDERS) or "[]"), str(out.resolve())}
    library.kv.set(_OUT_FOLDERS, json.dumps(sorted(known)))


def out_folders(library: Library) -> list[Path]:
    """Return those of this machine. The default is among them, since release 0.1.0 recorded none."""
    known = {*map(Path, json.loads(library.kv.get(_OUT_FOLDERS) or "[]")), Path("out").resolve()}
    return sorted(each for each in known if any(each.glob(DAY_PATTERN)))


def write_day(
    folder: Path, feeds: Iterable[Path], library: Library, shortlist: Shortlist, lang: Language
) -> None:
    """Write the day's folder. The crawls append to its feeds, so each record is rewritten once from the library."""
    for feed in filter(Path.exists, feeds):
        lines = {key: line for key, line in keyed_lines(feed) if key}
        library.refresher.for_export_of(list(lines))
        lines |= {key: safe_line(each.encode()) for key, each in library.records.documents_of(lines).items()}
        write_whole(feed, b"".join(lines.values()))
    write_shortlist(folder, shortlist, lang)
    DayState(held=shortlist.held, failed=shortlist.failed, withdrawn=shortlist.withdrawn).save(
        library, folder
    )
    if shortlist.trends:
        write_trend_report(folder, shortlist.trends)


def write_shortlist(folder: Path, shortlist: Shortlist, lang: Language) -> None:
    # The JSON goes last: while it names a withdrawn story, an interrupted rewrite is done again.
    for form in sorted(FORMATS, key=lambda form: form == "json"):
        write_whole(folder / f"shortlist.{form}", render_shortlist(shortlist, form, lang))
    if shortlist.sections or (folder / BRIEFS).exists():
        sections = [section.model_dump(mode="json") for section in shortlist.sections]
        write_whole(folder / BRIEFS, json_bytes(sections, indent=2))


def write_trend_report(folder: Path, report: TrendReport) -> None:
    for form in ("html", "md"):
        write_whole(folder / f"trend-report.{form}", report.render(form).encode())


def read_file(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except FileNotFoundError:
        return b""
    except OSError as error:
        raise OutputError(f"cannot read {path} to remove withdrawn stories: {error.strerror}") from None


def keyed_lines(feed: Path) -> Iterator[tuple[str | None, bytes]]:
    """Yield each line with its record's key, or with None if it holds no record."""
    for line in read_file(feed).splitlines(keepends=True):
        key = None
        with suppress(ValueError, LookupError, AttributeError, TypeError):
            record = orjson.loads(line)
            ids = (value for name, value in record.items() if name.endswith("_id"))
            key = key_of_id(next(ids, None) or record["source"]["url"])
        yield key, line
