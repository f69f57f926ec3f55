"""What is kept of a finished crawl."""

from typing import Any, Literal

from pydantic import BaseModel

from satirescout.records.fields import UtcTime
from satirescout.records.grade import Grade


class SourceReport(BaseModel):
    name: str
    status: Literal["ok", "skipped", "failed"]
    reason: str
    kept: int = 0
    partial: bool = False
    """A side part, such as the theme searches, was refused."""


class Run(BaseModel):
    run_id: str
    spider: str
    started_at: UtcTime
    arguments: dict[str, Any]
    sources: list[SourceReport]
    grade: Grade | None
    made_up: bool = False
