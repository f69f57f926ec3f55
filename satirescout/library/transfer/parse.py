"""Validate one line of an export or a feed, and turn it into a row for its table."""

import json
import re
from typing import Any

from pydantic import BaseModel, ValidationError

from satirescout.analysis.privacy import is_pseudonym
from satirescout.analysis.ranking import RankingFeatures
from satirescout.core.files.json import repair_texts
from satirescout.library import generated_texts
from satirescout.library.kv_store import PSEUDONYM_KEY
from satirescout.library.rows import NO_RUN, StoredRow, row_of
from satirescout.library.runs import row_of_run
from satirescout.library.transfer import lines
from satirescout.records import Trend
from satirescout.records.deleted import is_deleted
from satirescout.records.kinds import KINDS, AnyRecord
from satirescout.records.post import Post
from satirescout.records.run import Run

_PLAIN_LINES: dict[str, type[BaseModel]] = {
    PSEUDONYM_KEY: lines.KeyLine,
    "observation": lines.ObservationLine,
    "withdrawal": lines.WithdrawalLine,
    "activity": lines.ActivityLine,
    "user": lines.UserLine,
    "scout": lines.ScoutLine,
}


class TooNew(Exception):
    """Written by a later release. Its message names the version."""


def parse(fields: dict[str, Any]) -> tuple[str, StoredRow]:
    """Return the line's type and its row. Raise TooNew, or ValueError with the cause."""
    try:
        return _parse(repair_texts(fields))
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"]))
        raise ValueError(f"{where}: {first['msg']}" if where else first["msg"]) from None
    except OverflowError:
        raise ValueError("it has a number or a time that is out of range") from None


def _parse(fields: dict[str, Any]) -> tuple[str, StoredRow]:
    if "kind" in fields or "type" not in fields:
        return "record", row_of(_screened(_record(fields)), NO_RUN)
    kind = str(fields["type"])
    if kind == "record":
        line = lines.RecordLine.model_validate(fields)
        features = line.merit and RankingFeatures(*line.merit)
        row = row_of(_record(fields.get("record")), line.run_id, features, line.rules)
        return kind, row | {
            "crawled_at": line.crawled_at or row["crawled_at"],
            "listed_on": line.listed_on,
            "field_times": line.field_times and line.field_times.column(),
        }
    if kind == "mark":
        mark = lines.MarkLine.model_validate(fields)
        return kind, mark.model_dump() | {"fingerprint": mark.fingerprint and json.dumps(mark.fingerprint)}
    if kind == "generated":
        text = lines.GeneratedLine.model_validate(fields)
        document = generated_texts.MODELS[text.form].model_validate(text.document)
        return kind, text.model_dump() | {"document": document.model_dump_json()}
    if kind == "run":
        run = Run.model_validate(fields.get("run"))
        lines.RecordLine(run_id=run.run_id + run.spider)  # Both must be names that a database can hold.
        return kind, row_of_run(run)
    if kind in _PLAIN_LINES:
        return kind, _PLAIN_LINES[kind].model_validate(fields).model_dump()
    if kind == lines.HEADER:
        _check_version(fields, "format_version", lines.FORMAT_VERSION)
    elif kind != lines.END:
        raise ValueError(f"its type, {kind[:40]!r}, is unknown")
    return kind, {}


def _check_version(fields: dict[str, Any], name: str, known: int) -> None:
    version = str(fields.get(name, known))[:20]
    if re.fullmatch(r"\d+(\.\d+)?", version) and float(version) > known:
        raise TooNew(f"{name} {version}")


def _record(fields: object) -> AnyRecord:
    if not isinstance(fields, dict):
        raise ValueError("it has no record")
    model = KINDS.get(str(fields.get("kind")))
    _check_version(fields, "schema_version", (model or Trend).model_fields["schema_version"].default)
    if model is None:
        raise ValueError(f"it is not a record: its kind must be one of {', '.join(KINDS)}")
    if any("." in name for name in fields):
        raise ValueError(
            "it is a row of a table, which holds only part of a record; use a JSONL or JSON feed"
        )
    return model.model_validate(fields)


def _screened(record: AnyRecord) -> AnyRecord:
    """Mask and flag a story that skipped the pipelines, or it would bring in real names or dodge a hold."""
    if isinstance(record, Post):
        authors = [record.source.author, *(comment.author for comment in record.comments)]
        if not all(name is None or is_pseudonym(name) or is_deleted(name) for name in authors):
            raise ValueError("an author is not a pseudonym; load raw posts with `crawl reddit -a file=`")
    if not isinstance(record, Trend) and record.safety is None:
        raise ValueError("it has no safety check, so it did not come from a crawl")
    return record
