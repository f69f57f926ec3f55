"""Define what the bundled spiders of kind `story` share: saved files, and their place in a replayed scout."""

from collections.abc import AsyncGenerator, Iterator
from pathlib import Path
from typing import Any, TypeVar

from pydantic import Field

from satirescout.core.config import Config
from satirescout.middlewares.har.recording import open_recording
from satirescout.records import StoryRecord
from satirescout.sources.story_rows import StoryRow
from satirescout.spiders.arguments import Files, SpiderArguments
from satirescout.spiders.base import ScoutSpider
from satirescout.spiders.progress import Quota, SourceProgress, file_sources

StoryRows = AsyncGenerator[StoryRow, None]


class StoryArguments(SpiderArguments):
    limit: int = Field(25, ge=0, description="Records kept for each source; 0 is no limit.")
    file: Files = Field([], description="Saved files, read in place of any request.")

    def source_names(self) -> list[str]:
        """Name the live sources, as the arguments spell them."""
        return []

    def hosts(self) -> list[str]:
        return []


ArgumentsT = TypeVar("ArgumentsT", bound=StoryArguments)


class StorySpider(ScoutSpider[ArgumentsT]):
    rubric = "story"

    @classmethod
    def scout_arguments(cls, given: dict[str, Any], config: Config) -> dict[str, Any] | None:
        """Leave the spider out of a replay whose recording has nothing from its hosts."""
        if not config.replay or given.get("file"):
            return given
        hosts = cls.arguments_model.parse(given, config).hosts()
        return given if any(map(open_recording(config.replay).holds, hosts)) else None

    def plan_sources(self) -> list[SourceProgress]:
        arguments = self.arguments
        if arguments.file:
            return file_sources(arguments.file, {"": Quota(arguments.limit)})
        names = arguments.source_names()
        return [SourceProgress(name, {"": Quota(arguments.limit)}, requests_left=2) for name in names]

    def read_saved(self, path: Path) -> Iterator[StoryRow]:
        raise NotImplementedError

    def is_from_a_named_source(self, story: StoryRecord) -> bool:
        """Tell whether a file's story passes the argument that names sources, which is then a filter."""
        return True

    async def read_file(self, source: SourceProgress, path: Path) -> StoryRows:
        for row in self.read_saved(path):
            if isinstance(row, StoryRecord) and not self.is_from_a_named_source(row):
                self.count_dropped(source, "other_site")
            else:
                yield row
