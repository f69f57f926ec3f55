"""Read the CSV files that Google Trends exports. Their words are translated, so each is told by its shape."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date, timedelta
from itertools import islice, pairwise
from pathlib import Path

from satirescout.core.files import InputFileError, read_text
from satirescout.records.fields import clean_text
from satirescout.records.raw_trend import RawTrend
from satirescout.sources.exchange import ParseFailure
from satirescout.sources.trends.google.countries import country_code
from satirescout.sources.trends.google.phrases import NO_HASHTAGS, phrase_trend
from satirescout.sources.trends.google.timeline import INDEX_NOTES, interest_trend
from satirescout.sources.trends.model import TrendRow

Cells = list[str]

# Five years of weeks for five terms take 10 kB, and a week of Trending Now 1 MB.
_MOST_BYTES = 4 << 20
_MOST_TITLE_ROWS = 10
_PERIOD = re.compile(r"\d{4}(?:-\d\d){0,2}(?:T[\d:+Z-]+)?")
# As a Chinese or Japanese Excel saves it.
_RESAVED_DAY = re.compile(r"([0-9]{4})/([0-9]{1,2})/([0-9]{1,2})")
_INDEX = re.compile(r"100|\d\d?|<\s?1")
_PERCENT = re.compile(r"\+?\s?%?\s?(\d[\d\s.,'’]{0,11})%?")
_CATEGORY = re.compile(r"[^:：]{1,30}[:：].+")
# "term: (United States)" heads a series, and "term: (dates, United States)" a list of related queries.
_HEADING = re.compile(r"(.{0,300}?)\s?[:：]\s?[(（](.{1,200})[)）]")
_EXPLORE_LINK = re.compile(r"(?:\.|https://trends\.google\.[a-z.]+/trends)/explore\?")
_GEO = re.compile(r"[?&]geo=([A-Z]{2})\b")


def read_export(path: Path, today: date, region: str | None = None) -> list[TrendRow]:
    """Read any export. `region` overrides the file's own. Raises InputFileError for any other file."""
    rows = _read_cells(path)
    if found := _Export(path, rows, today, region).trends():
        return found
    raise InputFileError(
        path, "is not a Google Trends export of interest over time, related queries or Trending now"
    )


def is_export(path: Path) -> bool:
    """Tell whether a file, which may be a table of another kind, has Google's heading or links."""
    try:
        if not path.is_file() or path.stat().st_size > _MOST_BYTES:
            return False
        rows = _read_cells(path)
    except (InputFileError, OSError):
        return False
    if len(rows) < 2:
        return False
    return _has_category(rows) or bool(_EXPLORE_LINK.match(rows[1][-1]) and "source_url" not in rows[0])


def _read_cells(path: Path) -> list[Cells]:
    """Read the rows, without blank lines, titles above the export, or a spreadsheet's padding."""
    text = read_text(path, _MOST_BYTES)

    def rows_with(delimiter: str) -> Iterator[Cells]:
        for row in csv.reader(io.StringIO(text), delimiter=delimiter):
            cells = [str(clean_text(cell) or "") for cell in row]
            while cells and not cells[-1]:
                cells.pop()
            if len(cells) > 1 and (day := _RESAVED_DAY.fullmatch(cells[0])):
                cells[0] = f"{day[1]}-{day[2]:0>2}-{day[3]:0>2}"
            if cells and not cells[0].startswith("```"):
                yield cells

    try:
        delimiter = max(",;\t", key=lambda each: sum(len(row) > 1 for row in islice(rows_with(each), 50)))
        rows = list(rows_with(delimiter))
    except csv.Error as error:
        raise InputFileError(path, f"is not a CSV file ({error})") from None
    first = next(
        (number for number in range(_MOST_TITLE_ROWS) if _has_category(rows[number : number + 2])), 0
    )
    return rows[first:]


def _has_category(rows: list[Cells]) -> bool:
    """Tell whether the rows open as Google's do: a category, and then a heading that names the term."""
    if len(rows) < 2 or len(rows[0]) != 1 or not _CATEGORY.fullmatch(rows[0][0]):
        return False
    return any(map(_HEADING.fullmatch, rows[1]))


@dataclass(frozen=True, slots=True)
class _Export:
    path: Path
    rows: list[Cells]
    today: date
    region: str | None

    def trends(self) -> list[TrendRow]:
        has_category = _has_category(self.rows)
        heading, *rows = self.rows[has_category:] or [[""]]
        if not rows:
            return []
        if len(heading) > 1 and _PERIOD.fullmatch(rows[0][0]) and (has_category or "-" in rows[0][0]):
            return self._series(heading[1:], rows)
        if any(_EXPLORE_LINK.match(row[-1]) for row in rows):
            return [self._trending(row, rank) for rank, row in enumerate(rows, 1)]
        if has_category and len(heading) > 1:
            raise InputFileError(
                self.path,
                "is a table by region, or its dates were rewritten: export interest over time or related"
                " queries, and give the file as Google saved it",
            )
        # The newer Explore page writes no category, and gives an index and a rise on each row.
        if has_category or all(
            len(row) == 3 and _INDEX.fullmatch(row[1]) and not row[2].isdigit() for row in rows
        ):
            return self._related(heading[0], rows)
        return []

    def _region_in(self, heading: str) -> str:
        about = _HEADING.fullmatch(heading)
        place = re.split(r"[,，、،]", about[2])[-1] if about else ""
        return self.region or (place and country_code(place)) or "UNKNOWN"

    def _series(self, headings: Cells, rows: list[Cells]) -> list[TrendRow]:
        sound = [
            row
            for row in rows
            if len(row) == len(headings) + 1
            and _PERIOD.fullmatch(row[0])
            and all(map(_INDEX.fullmatch, row[1:]))
        ]
        if not sound:
            cause = "has no row of a date and a whole index from 0 to 100 for each term: give it as Google saved it"
            raise InputFileError(self.path, cause)
        days = {day: row[1:] for row in sound if (day := _day(row[0]))}
        apart = min(((later - earlier).days for earlier, later in pairwise(sorted(days))), default=0)
        # A file does not mark its last period as unfinished, so the calendar must.
        whole = [day for day in sorted(days) if (self.today - day).days >= apart]
        found: list[TrendRow] = []
        for column, heading in enumerate(headings):
            about = _HEADING.fullmatch(heading)
            if not (phrase := about[1] if about else heading):
                found.append(ParseFailure(f"column {column + 2} names no search term"))
                continue
            plain = replace(phrase_trend(phrase, self._region_in(heading)), confidence="low")
            if apart not in (1, 7) or not whole:
                note = "no growth_7d: the file has no whole days or weeks; export 30 days to 5 years"
                found.append(replace(plain, notes=(*INDEX_NOTES, note)))
                continue
            index = {day: 0 if "<" in days[day][column] else int(days[day][column]) for day in whole}
            # A week's index is the mean of its days', so it stands for each of them.
            series = {day + timedelta(later): index[day] for day in whole for later in range(apart)}
            trend = interest_trend(plain, series, 1)
            weekly = ["the file gives weeks, not days: the last two whole ones are compared"] * (apart == 7)
            found.append(replace(trend, notes=(*trend.notes, *weekly)))
        return found + [ParseFailure("a row is not a date and an index for each term")] * (
            len(rows) - len(sound)
        )

    def _related(self, heading: str, rows: list[Cells]) -> list[TrendRow]:
        region = self._region_in(heading)
        trends: dict[str, RawTrend] = {}
        broken: list[TrendRow] = []
        for number, row in enumerate(rows):
            # A list's title, such as TOP, stands alone. At the very end, it is in capitals or a row cut short.
            if len(row) == 1 and (number < len(rows) - 1 or not row[0].islower()):
                continue
            if len(row) == 1 or not row[0]:
                broken.append(ParseFailure("a row has no phrase or no value"))
                continue
            trend = phrase_trend(row[0], region)
            notes = (*INDEX_NOTES, "no growth_7d: a related query has no weekly change")
            trend = trends.get(trend.item) or replace(
                trend, source_rank=len(trends) + 1, confidence="low", notes=notes
            )
            trends[trend.item] = trend if _INDEX.fullmatch(row[-1]) else _with_rise(trend, row[-1])
        return [*trends.values(), *broken] if trends else []

    def _trending(self, row: Cells, rank: int) -> TrendRow:
        if not row[0] or len(row) < 2 or not _EXPLORE_LINK.match(row[-1]):
            return ParseFailure(f"row {rank} has no phrase or no link")
        geo = _GEO.search(row[-1])
        notes = (
            "no views_or_posts: the file words its counts differently in each language",
            "no growth_7d: Trending now has no weekly change",
            NO_HASHTAGS,
        )
        trend = phrase_trend(row[0], self.region or (geo[1] if geo else "UNKNOWN"))
        return replace(trend, source_rank=rank, confidence="low", notes=notes)


def _day(period: str) -> date | None:
    try:
        return date.fromisoformat(period)
    except ValueError:
        return None


def _with_rise(trend: RawTrend, rise: str) -> RawTrend:
    if percent := _PERCENT.fullmatch(rise):
        note = "spike_percent is the rise over the period before the export's"
        return replace(trend, spike_percent=int(re.sub(r"\D", "", percent[1])), notes=(*trend.notes, note))
    if re.search(r"\d", rise):
        return trend
    return replace(
        trend, notes=(*trend.notes, "Google marks it as a breakout: a rise too large to give a figure")
    )
