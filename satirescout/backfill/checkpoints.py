"""Checkpoint each finished dump, so that the same command can resume after a crash."""

import hashlib
import json
import secrets
import shutil
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from datetime import datetime
from pathlib import Path

from filelock import FileLock, Timeout
from platformdirs import user_cache_path

from satirescout import __version__
from satirescout.backfill.dumps import version_of
from satirescout.backfill.job import BackfillArguments, DumpResult, Job
from satirescout.core.errors import OutputError
from satirescout.core.files.write import describe_write_error, write_whole


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, default=str).encode()).hexdigest()[:20]


@dataclass(frozen=True, slots=True)
class Task:
    dump: str
    size: int
    part: Path

    @property
    def _receipt(self) -> Path:
        return self.part.with_suffix(".done")

    def finished(self) -> DumpResult | None:
        try:
            part_size, fields = json.loads(self._receipt.read_bytes())
            # After a power cut, the receipt may have reached the disk and the part not.
            is_whole = self.part.stat().st_size == part_size
        except (OSError, ValueError):
            return None
        result = DumpResult(**{**fields, "counts": Counter(fields["counts"])})
        # One that could not be read, or broke off, may have been repaired since.
        return result if is_whole and result.problem is None else None

    def finish(self, result: DumpResult) -> None:
        fields = {**asdict(result), "counts": dict(result.counts)}
        write_whole(self._receipt, json.dumps([self.part.stat().st_size, fields]).encode())


class CheckpointDir:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def job(self, request: BackfillArguments, now: datetime, library_key: bytes | None) -> Job:
        """Build the job. A resumed run keeps the first one's clock and key, so that all its records agree."""
        began, receipts = self.folder / "began.json", list(self.folder.glob("*.done"))
        try:
            earlier = json.loads(began.read_bytes()) if receipts else None
        except (OSError, ValueError):
            earlier = None
        time, own_key = earlier or (now.isoformat(), secrets.token_hex(32))
        if not earlier:
            # Whatever is here was made under a clock and a key that are lost.
            for receipt in receipts:
                receipt.unlink()
            write_whole(began, json.dumps([time, own_key]).encode())
        now = datetime.fromisoformat(time)
        return Job(
            request.selection_at(now),
            now,
            library_key or bytes.fromhex(own_key),
            for_library=library_key is not None,
        )

    def task(self, dump: str) -> Task:
        size, stamp = version_of(dump)
        return Task(dump, size, self.folder / f"{_digest([dump, size, stamp])}.part")

    def clear(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)


@contextmanager
def checkpoints_for(command: Sequence[object]) -> Iterator[CheckpointDir]:
    """Lock and open the checkpoint folder of `command`, which is all that decides the result."""
    root = user_cache_path("satirescout", appauthor=False) / "backfill"
    folder = root / _digest([__version__, *command])
    lock = FileLock(folder / "lock")
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        # The workers of a run that was killed hold the lock for a moment longer.
        lock.acquire(timeout=3)
    except Timeout:
        raise OutputError("the same backfill is already running") from None
    except OSError as error:
        raise OutputError(describe_write_error(folder, error)) from None
    try:
        for partial in folder.glob(".*.part"):
            partial.unlink(missing_ok=True)
        yield CheckpointDir(folder)
    finally:
        lock.release()
