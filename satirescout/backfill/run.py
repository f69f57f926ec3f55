"""Run a backfill: find the dumps that are left, and report each one's status."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from typing import IO, TYPE_CHECKING, Any
from uuid import uuid4

from satirescout.backfill.checkpoints import Task, checkpoints_for
from satirescout.backfill.cluster import on_cluster
from satirescout.backfill.job import BackfillArguments, Job
from satirescout.backfill.merge import save_to, write_feed
from satirescout.backfill.process_pool import on_cores, usable_cores
from satirescout.core.config import Config
from satirescout.core.errors import ExitStatus
from satirescout.records.run import SourceReport

if TYPE_CHECKING:
    from satirescout.library.library import Library


class Backfill:
    def __init__(self, job: Job, tasks: Sequence[Task], library: "Library | None") -> None:
        self._job, self.tasks, self.library = job, tasks, library
        self.results = {task.dump: result for task in tasks if (result := task.finished())}
        self.kept = 0

    @property
    def left(self) -> list[Task]:
        return [task for task in self.tasks if task.dump not in self.results]

    def process_dumps(
        self, workers: int | None, scheduler: str | None, advance: Callable[[int], None]
    ) -> None:
        if scheduler and self.left:
            finished = on_cluster(self._job, self.left, scheduler, advance)
        else:
            finished = on_cores(self._job, self.left, workers or usable_cores(), advance)
        # Closing it stops the workers, which the interpreter would otherwise wait for as it exits.
        with closing(finished):
            for task, result in finished:
                task.finish(result)
                self.results[task.dump] = result

    def write(self, file: IO[bytes] | None, form: str) -> None:
        self.kept = write_feed([task.part for task in self.tasks], file, form)

    def save(self) -> None:
        if self.library:
            save_to(self.library, [task.part for task in self.tasks], uuid4().hex)

    @property
    def sources(self) -> list[SourceReport]:
        """Report how each dump went, in the order given."""
        return [
            SourceReport(
                name=task.dump,
                status="failed" if (result := self.results[task.dump]).problem else "ok",
                reason=result.problem or "read",
                kept=result.kept,
                read=result.read,
                unreadable=result.unreadable,
            )
            for task in self.tasks
        ]

    @property
    def status(self) -> ExitStatus:
        if not any(result.was_read for result in self.results.values()):
            return ExitStatus.FAILED
        return (
            ExitStatus.PARTIAL if any(result.problem for result in self.results.values()) else ExitStatus.OK
        )

    @property
    def absent(self) -> list[str]:
        """List the subreddits of which no dump had a post, kept or not."""
        met = {name for result in self.results.values() for name in result.subreddits}
        return [name for name in dict.fromkeys(self._job.selection.subreddits) if name not in met]

    @property
    def counts(self) -> Counter[str]:
        results = [self.results[task.dump] for task in self.tasks]
        across_dumps = Counter({"dropped/duplicate": sum(result.kept for result in results) - self.kept})
        return sum((result.counts for result in results), Counter[str]()) + across_dumps

    def stats(self) -> dict[str, Any]:
        stats: dict[str, Any] = {"item_scraped_count": self.kept, **self.counts}
        for source in self.sources:
            stats |= source.stats()
        return stats


@contextmanager
def resumable_run(dumps: Sequence[str], request: BackfillArguments, config: Config) -> Iterator[Backfill]:
    """Open a backfill. Its checkpoints are kept for the same arguments until a block ends without an error."""
    with ExitStack() as stack:
        library = None
        if config.library_location:
            from satirescout.library.library import Library

            library = stack.enter_context(Library.required(config))
        key = library.kv.pseudonym_key() if library else None
        checkpoints = stack.enter_context(checkpoints_for([dumps, request, key, config.fixed_now]))
        job = checkpoints.job(request, config.now(), key)
        yield Backfill(job, [checkpoints.task(dump) for dump in dumps], library)
        checkpoints.clear()
