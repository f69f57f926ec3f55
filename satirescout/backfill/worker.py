"""Run one dump through the pipelines into one part file, with no reactor."""

import gzip
import json
import tempfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from pkgutil import resolve_name
from typing import IO, Any

from satirescout.backfill.dumps import read_dump
from satirescout.backfill.job import DumpResult, Job
from satirescout.core.config import Config
from satirescout.core.files import InputFileError, TruncatedFileError
from satirescout.core.files.sanitize import safe_line
from satirescout.core.files.write import replacing
from satirescout.library.keys import key_of
from satirescout.library.withdrawals import Withdrawal, stamp_of
from satirescout.pipelines import ASYNC_STEPS, PIPELINES
from satirescout.pipelines.base import BasePipeline, Dropped, Filters, PipelineContext
from satirescout.records import RedditPost
from satirescout.records.run import describe_unreadable
from satirescout.sources.exchange import ParseFailure, Refusal

# The analyses' caches must hold a whole batch, or the grader works each text out again.
_BATCH_POSTS = 48


def _steps(
    job: Job, result: DumpResult, config: Config, withdraw: Callable[[Withdrawal], None], copies: list[Any]
) -> list[BasePipeline]:
    def count(name: str, amount: int) -> None:
        result.counts[name] += amount

    wanted = job.selection
    filters = Filters(wanted.min_score, wanted.exclude_nsfw, wanted.since, wanted.until)
    context = PipelineContext(config, count, filters, job.pseudonym_key, withdraw=withdraw)
    context.merge_copy = copies.append if job.for_library else None
    return [
        resolve_name(path)(context)
        for path in sorted(PIPELINES, key=PIPELINES.__getitem__)
        if path not in ASYNC_STEPS
    ]


def _undated(post: RedditPost) -> int | None:
    """Date a row that does not say when it was retrieved as the oldest copy of its post."""
    return None if post.source.retrieved_at else post.source.created_utc


def _line(post: RedditPost, for_library: bool, config: Config) -> bytes:
    """Write a part file's line of three cells: id, the library's columns, and the record. JSON holds no raw tab.

    A withdrawal has the middle cell alone.
    """
    if not for_library:
        return b"%s\t\t%s" % (json.dumps(post.post_id).encode(), safe_line(post.model_dump_json().encode()))
    from satirescout.library.rows import row_of
    from satirescout.library.rules import rules_version

    row = row_of(post, run_id="", rules=rules_version(config), observed_at=_undated(post))
    document = safe_line(row.pop("document").encode())
    return b"\t".join((json.dumps(post.post_id).encode(), json.dumps(row).encode(), document))


def read_part(part: Path) -> Iterator[tuple[bytes, bytes, bytes]]:
    with part.open("rb") as file:
        for line in file:
            post_id, columns, document = line.split(b"\t", 2)
            yield post_id, columns, document


def _through(steps: list[BasePipeline], posts: list[RedditPost]) -> list[RedditPost]:
    """Run a step at a time, so that each step's tables stay in the processor's cache."""
    for step in steps:
        passed = []
        for post in posts:
            with suppress(Dropped):
                passed.append(step.process_item(post))
        posts = passed
    return posts


def process_dump(job: Job, dump: str, sink: IO[bytes], advance: Callable[[int], None]) -> DumpResult:
    result = DumpResult()
    batch: list[RedditPost] = []
    copies: list[RedditPost] = []
    # The fast engine, for bulk. The default one reads a story before it is listed.
    config = Config(config_path=Path("off"), engine="builtin")

    def withdraw(withdrawal: Withdrawal) -> None:
        if job.for_library:
            same = (each for each in batch if key_of(each) == withdrawal.key)
            post = next(each for each in same if stamp_of(each) == withdrawal.stamp)
            dated = withdrawal._replace(observed_at=_undated(post) or withdrawal.observed_at)
            sink.write(b"\t%s\t\n" % json.dumps(dated).encode())

    steps = _steps(job, result, config, withdraw, copies)

    def flush() -> None:
        kept = _through(steps, batch)
        sink.writelines(_line(post, job.for_library, config) for post in kept + copies)
        result.kept += len(kept)
        batch.clear()
        copies.clear()

    def count_lines(lines: int) -> None:
        result.read += lines

    refused, met, posts, first_cause = False, set[str](), 0, ""
    try:
        for post in read_dump(dump, job.selection.subreddits, job.crawl_time, advance, count_lines):
            if isinstance(post, ParseFailure):
                result.counts["dropped/invalid"] += 1
                result.unreadable += 1
                first_cause = first_cause or post.cause
                continue
            posts += 1
            if (subreddit := post.source.subreddit.lower()) in job.selection.subreddits:
                met.add(subreddit)
                batch.append(post)
            if len(batch) == _BATCH_POSTS:
                flush()
    except InputFileError as problem:
        result.problem, refused = str(problem), not isinstance(problem, TruncatedFileError)
    except Refusal as refusal:
        result.problem, refused = f"{dump}: {refusal}", True
    except MemoryError:
        result.problem, refused = f"{dump} needs more memory to read than there is", True
    flush()
    result.subreddits = sorted(met)
    result.was_read = bool(result.kept) or not refused
    result.read = max(posts, result.read - result.unreadable)
    if result.unreadable and not result.problem:
        result.problem = f"{dump}: {describe_unreadable(result.unreadable, result.read, first_cause)}"
    return result


def process_to_file(job: Job, dump: str, part: Path, advance: Callable[[int], None]) -> DumpResult:
    with replacing(part) as sink:
        return process_dump(job, dump, sink, advance)


def process_to_bytes(job: Job, dump: str) -> tuple[DumpResult, bytes]:
    """Process a dump into gzipped bytes, for a cluster's worker, which may share no disk with the user."""
    with tempfile.TemporaryFile() as spool:
        with gzip.GzipFile(fileobj=spool, mode="wb", compresslevel=1) as sink:
            result = process_dump(job, dump, sink, advance=lambda size: None)  # type: ignore[arg-type]
        spool.seek(0)
        return result, spool.read()
