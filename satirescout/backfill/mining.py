"""One dump through the pipelines, to one part file. No reactor runs."""

import gzip
import inspect
import json
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO, Any

from scrapy.exceptions import DropItem
from scrapy.utils.misc import load_object

from satirescout.backfill.dumps import read_dump
from satirescout.backfill.job import Job, Yield
from satirescout.config import Config
from satirescout.files import CutShort, FileProblem
from satirescout.files.json_lines import safe_line
from satirescout.files.writing import replacing
from satirescout.pipelines import PIPELINES
from satirescout.pipelines.base import Chain, Filters, Step
from satirescout.records import RedditPost
from satirescout.sources.exchange import Broken, Refusal


def _steps(job: Job, result: Yield) -> list[Step]:
    def count(name: str, amount: int) -> None:
        result.counts[name] += amount

    wanted = job.selection
    filters = Filters(wanted.min_score, wanted.exclude_nsfw, wanted.since, wanted.until)
    chain = Chain(Config(team_path=Path("off")), count, filters, job.pseudonym_key)
    classes = (load_object(path) for path in sorted(PIPELINES, key=PIPELINES.__getitem__))
    # The language model's step is for satire alone, and needs a reactor.
    return [
        step(chain)
        for step in classes
        if issubclass(step, Step) and not inspect.iscoroutinefunction(step.process_item)
    ]


def _line(post: RedditPost, for_library: bool) -> bytes:
    """Three cells: the id, the library's columns, and the record. JSON holds no raw tab."""
    if not for_library:
        return b"%s\t\t%s" % (json.dumps(post.post_id).encode(), safe_line(post.model_dump_json().encode()))
    from satirescout.library.rows import row_of

    row = row_of(post, run_id="")
    document = safe_line(row.pop("document").encode())
    return b"\t".join((json.dumps(post.post_id).encode(), json.dumps(row).encode(), document))


def read_part(part: Path) -> Iterator[tuple[bytes, bytes, bytes]]:
    with part.open("rb") as file:
        for line in file:
            post_id, columns, document = line.split(b"\t", 2)
            yield post_id, columns, document


def mine(job: Job, dump: str, sink: IO[bytes], advance: Callable[[int], None]) -> Yield:
    result = Yield()
    steps = _steps(job, result)
    try:
        for post in read_dump(dump, job.selection.subreddits, job.crawl_time, advance):
            if isinstance(post, Broken):
                result.counts["dropped/invalid"] += 1
                continue
            item: Any = post
            try:
                for step in steps:
                    item = step.process_item(item)
            except DropItem:
                continue
            sink.write(_line(item, job.for_library))
            result.kept += 1
    except FileProblem as problem:
        result.problem, result.was_read = str(problem), isinstance(problem, CutShort) or bool(result.kept)
    except Refusal as refusal:
        result.problem, result.was_read = f"{dump}: {refusal}", bool(result.kept)
    return result


def mine_to_file(job: Job, dump: str, part: Path, advance: Callable[[int], None]) -> Yield:
    with replacing(part) as sink:
        return mine(job, dump, sink, advance)


def mine_to_bytes(job: Job, dump: str) -> tuple[Yield, bytes]:
    """For a cluster's worker, which may share no disk with the user."""
    with tempfile.TemporaryFile() as spool:
        with gzip.GzipFile(fileobj=spool, mode="wb", compresslevel=1) as sink:
            result = mine(job, dump, sink, advance=lambda size: None)  # type: ignore[arg-type]
        spool.seek(0)
        return result, spool.read()
