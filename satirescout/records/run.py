"""Store a finished crawl: its arguments, its grade and the status of each source."""

from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import PureWindowsPath
from typing import Any, Literal, Self

from pydantic import BaseModel, computed_field, model_validator

from satirescout.records.fields import UtcTime
from satirescout.records.grade import Grade

RECHECK_RUN = "recheck"
"""The spider of the run in which a scout checks its shortlist at the source."""

Status = Literal["ok", "skipped", "failed"]
State = Literal["read", "partly_read", "stale", "failed", "skipped"]


def without_folders(text: str, paths: Iterable[object]) -> str:
    """Replace each of these local paths with its file name, since reasons are sent on to other people."""
    for path in sorted((str(path) for path in paths if path), key=len, reverse=True):
        # A Windows path splits at either slash, and a library may hold runs from both systems.
        if name := PureWindowsPath(path).name:
            text = text.replace(path, name).replace(repr(path), repr(name))
    return text


def describe_unreadable(unreadable: int, read: int, first_cause: str) -> str:
    """Give the reason of a source that had unreadable rows, with their count."""
    return (
        f"unreadable_rows: {unreadable:,} of {read + unreadable:,} entries could not be read"
        f" (the first: {first_cause})"
    )


class SourceReport(BaseModel):
    """How one source of a run went. Every display shows `state`; the exit status follows `status`."""

    name: str
    status: Status
    """`failed` covers the states `partly_read`, `stale` and `failed`."""
    reason: str
    kept: int = 0
    partial: bool = False
    """An optional part, such as the theme searches, was refused."""
    read: int = 0
    """Entries that were read, kept or not."""
    unreadable: int = 0
    lag_hours: int | None = None
    """The age of the newest usable entry, when being out of date is the source's only fault."""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def state(self) -> State:
        if self.status != "failed":
            return "read" if self.status == "ok" else "skipped"
        if self.lag_hours is not None:
            return "stale"
        return "partly_read" if self.read or self.kept else "failed"

    @property
    def is_cut(self) -> bool:
        """It stopped at its limit of requests. That is no failure, though better entries may lie beyond."""
        return self.status == "ok" and "; request_budget: " in self.reason

    def stats(self) -> dict[str, object]:
        names = ("status", "state", "reason", "kept", "read", "unreadable", "lag_hours")
        values = {f"source/{self.name}/{name}": getattr(self, name) for name in names}
        return {name: value for name, value in values.items() if value is not None}


class Run(BaseModel):
    run_id: str
    spider: str
    started_at: UtcTime
    arguments: dict[str, Any]
    sources: list[SourceReport]
    grade: Grade | None
    made_up: bool = False

    @model_validator(mode="after")
    def _name_files_without_folders(self) -> Self:
        """Applied on reading too, since release 0.1.0 stored whole paths."""
        if not isinstance(files := self.arguments.get("file"), list):
            return self
        names: Counter[str] = Counter()
        for number, source in enumerate(self.sources):
            name, reason = without_folders(source.name, files), without_folders(source.reason, files)
            names[name] += 1
            name += f" ({names[name]})" * (names[name] > 1)
            self.sources[number] = source.model_copy(update={"name": name, "reason": reason})
        return self


def drop_counts(stats: Mapping[str, object]) -> dict[str, int]:
    return {
        name.removeprefix("dropped/"): count
        for name, count in stats.items()
        if name.startswith("dropped/") and isinstance(count, int)
    }
