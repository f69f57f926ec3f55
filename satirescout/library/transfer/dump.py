"""Export a whole library as JSON lines, the same from either database, in flat memory."""

import json
from collections.abc import Iterator
from typing import Any, get_args

from sqlalchemy import ColumnElement, Select, select

from satirescout.analysis.ranking import RankingFeatures
from satirescout.core.files.sanitize import json_bytes, safe_line
from satirescout.library.kv_store import PSEUDONYM_KEY
from satirescout.library.library import Library
from satirescout.library.schema import (
    activity,
    generated_texts,
    marks,
    observations,
    records,
    runs,
    withdrawals,
)
from satirescout.library.transfer.lines import (
    END,
    FORMAT_VERSION,
    HEADER,
    SCOUT_DAY,
    SCOUT_PREFIX,
    ActivityLine,
    MarkLine,
    ScoutLine,
)

_PAGE = 500
_MARK_COLUMNS = [marks.c[name] for name in MarkLine.model_fields]


def dump(library: Library, *, with_passwords: bool = False) -> Iterator[tuple[str, bytes]]:
    """Yield each line of a full export, with its type."""
    yield _line(HEADER, format_version=FORMAT_VERSION)
    if key := library.kv.get(PSEUDONYM_KEY):
        yield _line(PSEUDONYM_KEY, value=key)
    kept = ("run_id", "rules", "crawled_at", "listed_on")
    for row in library.records.rows(*kept, "field_times", *RankingFeatures._fields):
        yield _around(
            "record",
            row.document,
            **{name: getattr(row, name) for name in kept},
            merit=row[-len(RankingFeatures._fields) :],
            field_times=row.field_times and json.loads(row.field_times),
        )
    gone = select(withdrawals).order_by(_bytewise(library, withdrawals.c.key), withdrawals.c.reason)
    for row in _stream(library, gone):
        yield _line("withdrawal", **row._asdict())
    for row in _stream(library, select(*_MARK_COLUMNS).order_by(_bytewise(library, marks.c.key))):
        yield _line(
            "mark", **row._asdict() | {"fingerprint": row.fingerprint and json.loads(row.fingerprint)}
        )
    events = select(*(activity.c[name] for name in ActivityLine.model_fields))
    for row in _stream(library, events.order_by(activity.c.at, activity.c.number)):
        yield _line("activity", **row._asdict())
    identity = (_bytewise(library, column) for column in generated_texts.primary_key)
    for row in _stream(library, select(generated_texts).order_by(*identity)):
        parsed = {name: json.loads(getattr(row, name)) for name in ("sources", "document")}
        yield _line("generated", **row._asdict() | parsed)
    for user in library.users.all():
        yield _line("user", name=user.name, password_hash=user.password_hash if with_passwords else None)
    history = select(observations).order_by(_bytewise(library, observations.c.trend_id), observations.c.at)
    for row in _stream(library, history):
        yield _line("observation", **row._asdict())
    for row in _stream(library, select(runs.c.document).order_by(runs.c.number)):
        yield _around("run", row.document)
    day = int(library.kv.get(SCOUT_DAY) or 0)
    for name in get_args(ScoutLine.model_fields["name"].annotation):
        if seen := library.kv.get(SCOUT_PREFIX + name):
            yield _line("scout", name=name, last_key=_last_key(library, int(seen)), day=day)
    yield _line(END)


def _line(kind: str, /, **fields: object) -> tuple[str, bytes]:
    return kind, json_bytes({"type": kind, **fields})


def _around(kind: str, document: str, **fields: object) -> tuple[str, bytes]:
    """Build a line around a stored document, which goes out unparsed."""
    opening = json.dumps({"type": kind, **fields}).removesuffix("}")
    return kind, safe_line(f'{opening}, "{kind}": {document}}}'.encode())


def _bytewise(library: Library, column: ColumnElement[str]) -> ColumnElement[str]:
    return column if library.database.is_sqlite else column.collate("C")


def _stream(library: Library, query: Select[Any]) -> Iterator[Any]:
    with library.database.reading() as connection:
        yield from connection.execute(query.execution_options(yield_per=_PAGE))


def _last_key(library: Library, number: int) -> str | None:
    query = select(records.c.key).where(records.c.number <= number).order_by(records.c.number.desc())
    key: str | None = library.database.value(query.limit(1))
    return key
