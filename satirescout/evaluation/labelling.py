"""Prepare a record for labelling, and append labels to their file."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from satirescout.core.errors import OutputError, UsageError
from satirescout.core.files import json_or_none
from satirescout.core.files.sanitize import json_bytes
from satirescout.core.files.write import check_writable, describe_write_error
from satirescout.evaluation.foreign_record import ID_FIELDS, TITLE_FIELDS, ForeignRecord
from satirescout.evaluation.label_fields import POST_KINDS

_OPENING = b'{"labelled_by": "person"'


def without_predictions(record: ForeignRecord, kind: str) -> dict[str, Any]:
    """Keep only what the source gave, in the record's shape. An engine's prediction would sway the person."""

    def texts(*names: str) -> dict[str, str | None]:
        return {name: record.text(name) for name in names}

    key, title = record.text(*ID_FIELDS[kind]), record.text(*TITLE_FIELDS[kind])
    if kind == "satire":
        source = {**texts("site"), "url": key, **texts("published_at", "section", "crawl_time")}
        return {"kind": kind, "headline": title, **texts("body"), "source": source}
    if kind in POST_KINDS:
        content = {"title": title, **texts("selftext")}
        source = texts(*(["subreddit"] if kind == "reddit" else ["platform", "community"]), "source_url")
        return {"kind": kind, ID_FIELDS[kind][0]: key, "source": source, "content": content}
    return {"kind": kind, **texts("trend_id", "platform", "region", "content_type", "name", "source_url")}


def identity(record: ForeignRecord) -> tuple[str, str | None]:
    kind = record.kind or "satire"
    return kind, record.id_key(kind) or record.title_key(kind)


class LabelFile:
    """JSONL that is only ever added to, so that stopping at any moment loses one label at most."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.done: set[tuple[str, str | None]] = set()
        self.repaired = False
        check_writable(path)
        try:
            if path.is_file():
                self._resume(path.read_bytes())
        except OSError as error:
            raise OutputError(describe_write_error(path, error)) from None

    def add(self, shown: Mapping[str, Any], labels: Mapping[str, object]) -> None:
        placed = {"drama": labels} if shown["kind"] in POST_KINDS else labels
        record = {"labelled_by": "person", **shown, **placed}
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._append(json_bytes(record))
        except OSError as error:
            raise OutputError(describe_write_error(self.path, error)) from None
        self.done.add(identity(ForeignRecord(record)))

    def _append(self, content: bytes) -> None:
        with self.path.open("ab") as file:
            file.write(content)

    def _resume(self, content: bytes) -> None:
        """Nothing is changed until the whole file is known to be one of labels."""
        lines = content.split(b"\n")
        for number, line in enumerate(lines, 1):
            if not (text := line.removeprefix(b"\xef\xbb\xbf").strip()):
                continue
            label = json_or_none(text)
            if isinstance(label, dict) and "labelled_by" in label:
                self.done.add(identity(ForeignRecord(label)))
            elif number == len(lines) and _OPENING.startswith(text[: len(_OPENING)]):
                os.truncate(self.path, len(content) - len(line))
                self.repaired = True
                return
            else:
                raise UsageError(f"{self.path}, line {number} is not a label: fix it, or give another -o")
        if lines[-1].strip():
            self._append(b"\n")
