"""Read anyone's CSV, workbook or JSON of stories, one story a row."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from datetime import UTC, datetime, timedelta
from typing import Any, TypeVar

from satirescout.core.dates import parse_time
from satirescout.core.files import BadRow, FilePath, InputFileError, Row, read_rows
from satirescout.core.files.cells import marks_as_adult, unguarded, whole_number, year_first
from satirescout.core.json_values import as_array, as_numeral, as_object, as_string, as_text, dig
from satirescout.records.story_item import StoryItem
from satirescout.sources.articles import web_link
from satirescout.sources.exchange import ParseFailure
from satirescout.sources.html import plain_line
from satirescout.sources.satire.urls import story_key
from satirescout.sources.saved import rows_if_any_is_good
from satirescout.sources.stories.columns import HEADER_NAMES, NAMES, REQUIRED, cells_by_field
from satirescout.sources.story_rows import StoryRow, hashed_id, platform_of, story_row

T = TypeVar("T")

BAD_CELL = " is missing: "

_BARE_LINK = re.compile(r"(?:[a-z0-9-]+\.)+[a-z]{2,}/\S*", re.IGNORECASE)
_ROUNDED = re.compile(r"(\d+(?:\.\d+)?) ?([km万萬千w])\+?", re.IGNORECASE)
_UNITS = {"k": 10**3, "千": 10**3, "w": 10**4, "万": 10**4, "萬": 10**4, "m": 10**6}
# A spreadsheet's date is a count of days from here.
_EXCEL_EPOCH = datetime(1899, 12, 30, tzinfo=UTC)
_ROW_COUNT = re.compile(r".{1,5}|\D*[0-9]{1,5}|0[0-9]*")


def read_stories(path: FilePath, crawl_time: datetime, platform: str | None = None) -> Iterator[StoryRow]:
    """Raise InputFileError for a file in which no row is a story, and TruncatedFileError after the rows."""
    rows = (
        ParseFailure(f"row {row.number}: {row.cause}")
        if isinstance(row, BadRow)
        else read_row(row.fields, crawl_time, platform, row.number)
        for row in _rows(path)
    )
    if failure := (yield from rows_if_any_is_good(rows)):
        raise InputFileError(path, f"holds no story that can be read ({failure.cause})")


def _rows(path: FilePath) -> Iterator[Row | BadRow]:
    try:
        yield from read_rows(path, HEADER_NAMES)
    except InputFileError as error:
        # The reader would list every spelling.
        if (every := " or ".join(HEADER_NAMES)) in error.cause:
            raise InputFileError(path, error.cause.replace(every, "title, text or link")) from None
        raise


def read_row(row: Mapping[str, Any], crawl_time: datetime, platform: str | None, number: int) -> StoryRow:
    """A bad title, text or link loses the row. Any other bad cell is left out, with a note."""
    if "story_id" in row and isinstance(row.get("content"), dict):
        return ParseFailure(f"row {number} is a SatireScout record, which `satirescout import` reads")
    cells = cells_by_field(row)
    if absent := [field for field in REQUIRED if field not in cells]:
        wanted = " or ".join(NAMES[absent[0]].split()[:2])
        found = ", ".join(repr(name[:40]) for name in list(row)[:12])
        return ParseFailure(f"row {number} has no column named {wanted}: its columns are {found}")
    notes: list[str] = []

    def first(field: str, parse: Callable[[Any], T]) -> T | None:
        for cell in cells.get(field, ()):
            try:
                return parse(cell)
            except ValueError as error:
                notes.append(f"{field}{BAD_CELL}{error}.")
        return None

    title, text, link = first("title", _text), first("text", _paragraphs), first("url", _link)
    if not (title and text and link):
        return ParseFailure(
            f"row {number} has no {'web link' if title and text else 'text' if title else 'title'}"
        )
    comments = _comments(next((cell for cell in cells.get("num_comments", ()) if isinstance(cell, list)), []))
    cells["num_comments"] = [cell for cell in cells.get("num_comments", ()) if not isinstance(cell, list)]
    notes.clear()
    named = first("platform", _text)
    item = StoryItem(
        platform=platform
        or (named if named and re.fullmatch(r"[\w. -]{1,60}", named) else platform_of(link)),
        id=_id(first("id", _text), link, title),
        title=title,
        text=text,
        url=link,
        community=first("community", _text),
        author=first("author", _text),
        published_at=first("published_at", _time),
        score=first("score", _count),
        num_comments=first("num_comments", lambda cell: _count(cell, least=0)),
        is_nsfw=first("is_nsfw", marks_as_adult),
        comments=comments,
        licence=first("licence", _text),
        credit=first("credit", _text),
    )
    story = story_row(item, crawl_time, "file")
    if isinstance(story, ParseFailure):
        return ParseFailure(f"row {number}: {story.cause}")
    story.notes += notes
    return story


def _id(given: str | None, link: str, title: str) -> str:
    """Take the platform's own id. A 7 or an S-007 that is not in the link only counts one table's rows."""
    given = (given or "").removesuffix(".0")
    is_in_link = re.search(rf"(?<!\w){re.escape(given)}(?!\w)", link.split("/", 3)[-1])
    if given and (is_in_link or not _ROW_COUNT.fullmatch(given)):
        return given
    # With the title, since one page may hold several stories.
    words = re.findall(r"\w+", unicodedata.normalize("NFKC", plain_line(title)).casefold())
    return hashed_id(" ".join([story_key(link), *words]))


def _text(cell: object) -> str:
    if isinstance(cell, dict):
        cell = next((cell[key] for key in ("rendered", "name", "text") if key in cell), None)
    if isinstance(cell, bool) or not isinstance(cell, str | int | float):
        raise ValueError("it is not a text")
    return unguarded(as_string(str(cell))).replace("_x000D_", "")


def _paragraphs(cell: object) -> str:
    return "\n\n".join(map(_text, cell)) if isinstance(cell, list) else _text(cell)


def _link(cell: object) -> str:
    text = _text(cell).strip("<>")
    if not (link := web_link(f"https://{text}" if _BARE_LINK.fullmatch(text) else text)):
        raise ValueError("it is not a web link")
    return link


def _count(cell: object, least: int = -(10**9)) -> int:
    text = unicodedata.normalize("NFKC", _text(cell))
    rounded = _ROUNDED.fullmatch(text)
    number = float(rounded[1]) * _UNITS[rounded[2].lower()] if rounded else as_numeral(whole_number(text))
    if number is None or not least <= number < 10**9 or (not rounded and number % 1):
        raise ValueError("it is not a count")
    return round(number)


def _time(cell: object) -> datetime:
    text = _text(cell).removesuffix(".0")
    if (days := as_numeral(text)) and 25_569 < days < 100_000:
        return _EXCEL_EPOCH + timedelta(seconds=round(days * 86_400))
    try:
        return parse_time(year_first(text))
    except ValueError:
        raise ValueError("it is not a date, or its day and month could be either way round") from None


def _comments(rows: list[Any]) -> list[dict[str, Any]]:
    comments = []
    for row in as_array(rows):
        cells = cells_by_field(as_object(row) or {"text": row})
        if text := as_text(next(iter(cells.get("text", ())), dig(row, "comment"))):
            score = as_numeral(next(iter(cells.get("score", ())), None))
            author = as_text(next(iter(cells.get("author", ())), None))
            comments.append({"text": text, "author": author, "score": score and int(score)})
    return comments
