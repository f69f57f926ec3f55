"""Read a user's own files of stories, for `scrapy crawl stories`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, Self

from pydantic import Field, model_validator

from satirescout.core.config import Config
from satirescout.records import StoryRecord
from satirescout.records.story_record import PlatformName
from satirescout.sources.stories.read import BAD_CELL, read_stories
from satirescout.sources.story_rows import StoryRow
from satirescout.spiders.progress import SourceProgress
from satirescout.spiders.story_spider import StoryArguments, StoryRows, StorySpider


class StoriesArguments(StoryArguments):
    platform: PlatformName | None = Field(None, description="Where they are from; else each link's host.")
    exclude_nsfw: bool = Field(True, description="Drop the rows that a column marks as adult.")

    @model_validator(mode="after")
    def _require_a_file(self) -> Self:
        if not self.file:
            raise ValueError("nothing to read: give file, as in -a file=stories.xlsx")
        return self


class StoriesSpider(StorySpider[StoriesArguments]):
    name = "stories"
    arguments_model = StoriesArguments

    @classmethod
    def scout_arguments(cls, given: dict[str, Any], config: Config) -> dict[str, Any] | None:
        return given or None

    def read_saved(self, path: Path) -> Iterator[StoryRow]:
        return read_stories(path, self.started_at, self.arguments.platform)

    async def read_file(self, source: SourceProgress, path: Path) -> StoryRows:
        """Name each kind of bad cell in the summary too, where a record's note would go unseen."""
        async for row in super().read_file(source, path):
            for note in row.notes if isinstance(row, StoryRecord) else ():
                if BAD_CELL in note:
                    source.add_note(f"in some rows, {note}")
            yield row
