"""Grade a file of records from any scraper."""

import os
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from satirescout.analysis.model_cards import ModelCard
from satirescout.core.config import Config
from satirescout.core.errors import UsageError, suggest
from satirescout.core.files import BadRow, InputFileError, Row, TruncatedFileError, limits, read_json
from satirescout.core.json_values import as_array, as_object
from satirescout.core.plugins import WHERE_TO_NAME
from satirescout.evaluation.foreign_record import ForeignRecord, read_records
from satirescout.evaluation.references import References
from satirescout.records import Grade, Trend
from satirescout.records.kinds import kind_named
from satirescout.rubrics import ReportFacts, RunFacts, RunGrader
from satirescout.rubrics.grading import RUBRICS, all_rubrics
from satirescout.rubrics.model import Rubric
from satirescout.rubrics.values import is_stamped


@dataclass(slots=True)
class GradedFile:
    """`notes` say what was left out, unreadable or joined."""

    rubric: Rubric[Any]
    grade: Grade
    records: int
    notes: list[str] = field(default_factory=list)
    cut_short: str | None = None


class _Rows:
    """Read twice, to tell the rubric and then to grade. Only a pipe has to be held in memory for that."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.cut_short: str | None = None
        is_file = str(path) != "-" and os.path.isfile(path)  # noqa: PTH113 (Path.is_file can raise)
        self._held = None if is_file else list(self._read(held=True))

    def __iter__(self) -> Iterator[Row | BadRow]:
        return self._read() if self._held is None else iter(self._held)

    def _read(self, *, held: bool = False) -> Iterator[Row | BadRow]:
        try:
            yield from read_records(self._path, held=held)
        except TruncatedFileError as problem:
            self.cut_short = str(problem)


def grade_file(
    path: Path,
    config: Config,
    *,
    rubric: str | None = None,
    reference: Path | None = None,
    har: Path | None = None,
    cards: Mapping[str, ModelCard | None] | None = None,
    take_item: Callable[[Grade], object] | None = None,
) -> GradedFile:
    """`take_item` is given each record's grade, in the file's order."""
    rows = _Rows(path)
    kinds = _count_kinds(path, rows)
    chosen = _choose_rubric(path, kinds, rubric, all_rubrics(config.plugin))
    rubric = chosen.name
    others = Counter({kind: count for kind, count in kinds.items() if not chosen.grades(kind)})
    notes = []
    if others and others != kinds:
        notes.append(f"Left out, as records of another kind: {_counts(others)}")
    elif others:
        notes.append(f"Graded as {rubric} as asked, though the records look like {_counts(others)}")
        others.clear()

    if reference and rubric not in RUBRICS:
        raise UsageError(f"the {rubric} rubric uses no --reference")
    references = References(reference, rubric) if reference else None
    grader = RunGrader(chosen, cards=cards, now=config.now())
    for entry in _har_entries(har) if har else ():
        grader.see_exchange(entry)
    trends: list[Trend] = []
    first_unreadable: BadRow | None = None
    records = unreadable = 0
    for row in rows:
        if isinstance(row, BadRow):
            unreadable += 1
            first_unreadable = first_unreadable or row
            item = grader.see_record(None)
        elif (record := ForeignRecord(row.fields)).kind in others:
            continue
        else:
            item = grader.see_record(row.fields, references.find(record) if references else None)
            # Another scraper earns nothing for a report that SatireScout would render for it.
            if rubric == "trend" and is_stamped(row.fields, "trend"):
                with suppress(ValidationError):
                    trends.append(Trend.model_validate({**row.fields, "grade": None}))
        records += 1
        if take_item:
            take_item(item)
        if rubric == "trend" and records > limits.MAX_HELD_ROWS:
            raise InputFileError(path, f"has more than {limits.MAX_HELD_ROWS:,} trends, which is the limit")

    if first_unreadable:
        first = f"the first is row {first_unreadable.number}: {first_unreadable.cause}"
        notes.append(f"Graded as unparseable: {unreadable} of {records} rows; {first}")
    if references:
        references.require_a_join()
        notes.append(
            f"References: {references.by_id + references.by_title} of {records} records joined "
            f"({references.by_id} by id, {references.by_title} by title), from {references.rows} labelled rows"
        )
    grade = grader.finish(RunFacts(report=_report(trends, config)))
    return GradedFile(chosen, grade, records, notes, rows.cut_short)


def _count_kinds(path: Path, rows: _Rows) -> Counter[str]:
    kinds: Counter[str] = Counter()
    seen = typed = dotted = False
    for row in rows:
        seen = True
        if isinstance(row, Row):
            typed = typed or not all(isinstance(value, str) for value in row.fields.values())
            dotted = dotted or any("." in key for key in row.fields)
            if kind := ForeignRecord(row.fields).kind:
                kinds[kind] += 1
    if not seen:
        raise InputFileError(
            path, "is damaged before its first record" if rows.cut_short else "holds no records"
        )
    if not typed and (dotted or {".csv", ".tsv"} & {suffix.lower() for suffix in path.suffixes}):
        raise InputFileError(path, "is a table, which has no types or nesting to grade: give JSON or JSONL")
    return kinds


def _choose_rubric(
    path: Path, kinds: Counter[str], asked: str | None, rubrics: Mapping[str, Rubric[Any]]
) -> Rubric[Any]:
    asked = asked and (asked.lower() if asked.lower() in rubrics else kind_named(asked) or asked)
    if asked and asked not in rubrics:
        raise UsageError(f"unknown rubric {asked!r}: {suggest(asked, rubrics)}. {WHERE_TO_NAME}")
    if len(kinds) > 1 and not (asked and any(map(rubrics[asked].grades, kinds))):
        raise UsageError(f"{path} mixes kinds of record ({_counts(kinds)}): pick one of them with --rubric")
    if chosen := asked or next(iter(kinds), None):
        return rubrics[chosen]
    raise UsageError(f"cannot tell what kind of records {path} holds: give --rubric {'|'.join(RUBRICS)}")


def _counts(kinds: Counter[str]) -> str:
    return ", ".join(f"{count} {kind}" for kind, count in kinds.most_common())


def _har_entries(path: Path) -> list[object]:
    if entries := as_array(as_object(as_object(read_json(path)).get("log")).get("entries")):
        return entries
    raise InputFileError(path, "is not a HAR recording, or has no requests in log.entries")


def _report(trends: list[Trend], config: Config) -> ReportFacts | None:
    if not trends:
        return None
    from satirescout.reports.trend_report import TrendReport

    report = TrendReport(trends, lang=config.lang)
    return ReportFacts(report.render("json"), report.render("md"), report.render("html"))
