"""Merge the part files, in the order of their dumps, into one feed and the library."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import IO, TYPE_CHECKING

from satirescout.backfill.worker import read_part
from satirescout.core.batches import batched
from satirescout.library.withdrawals import Withdrawal
from satirescout.records import RedditPost

if TYPE_CHECKING:
    from satirescout.library.library import Library

FORMATS = ("jsonl", "json", "csv")


def _first_copies(parts: Sequence[Path]) -> Iterator[bytes]:
    seen: set[bytes] = set()
    for part in parts:
        for post_id, _, document in read_part(part):
            if post_id and post_id not in seen:
                seen.add(post_id)
                yield document


def write_feed(parts: Sequence[Path], file: IO[bytes] | None, form: str) -> int:
    """Write the feed, if there is a file, and return the number of records."""
    exporter = None
    if file and form != "jsonl":
        from satirescout.extensions.exporters import FlatCsvExporter, JsonExporter

        exporter = (JsonExporter if form == "json" else FlatCsvExporter)(file)  # type: ignore[arg-type]
        exporter.start_exporting()
    count = 0
    for document in _first_copies(parts):
        count += 1
        if exporter:
            exporter.export_item(RedditPost.model_validate_json(document))
        elif file:
            file.write(document)
    if exporter:
        exporter.finish_exporting()
    return count


def save_to(library: "Library", parts: Sequence[Path], run_id: str) -> None:
    """Merge every copy, as the first one need not be the latest."""
    for batch in batched(line for part in parts for line in read_part(part)):
        library.records.withdraw(
            [Withdrawal(*json.loads(cells)) for post_id, cells, _ in batch if not post_id]
        )
        library.records.save(
            [
                {**json.loads(columns), "run_id": run_id, "document": document.decode().rstrip("\n")}
                for post_id, columns, document in batch
                if post_id
            ]
        )
