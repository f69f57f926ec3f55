"""Define the arguments of `scrapy crawl lemmy`."""

import re
from typing import Self

from pydantic import Field, field_validator, model_validator

from satirescout.core.errors import suggest
from satirescout.sources.lemmy.endpoints import SORTS, Community
from satirescout.spiders.arguments import split_list
from satirescout.spiders.story_spider import StoryArguments

DEFAULT_COMMUNITIES = ("relationship_advice@lemmy.world",)
_SORTS = {sort.lower(): sort for sort in SORTS} | {"top": "TopWeek"}


class LemmyArguments(StoryArguments):
    community: list[str] = Field([], description="Each as NAME@HOST. With `file`, the ones to keep.")
    sort: str = Field("TopWeek", description="One of Lemmy's own orders.")
    min_score: int = Field(0, description="The lowest score kept.")
    exclude_nsfw: bool = Field(True, description="Drop posts and communities that are marked as adult.")
    comments: int = Field(0, ge=0, description="Comments kept for each post, at one request a post.")
    recheck: int = Field(0, ge=0, description="Stored posts of each community to ask after, for deletions.")

    @field_validator("community", mode="before")
    @classmethod
    def _read_communities(cls, value: object) -> list[str]:
        return list(dict.fromkeys(str(Community.parse(each)) for each in split_list(value)))

    @field_validator("sort", mode="before")
    @classmethod
    def _read_sort(cls, value: object) -> str:
        if (name := re.sub(r"[\s_-]", "", str(value).lower())) not in _SORTS:
            raise ValueError(suggest(name, _SORTS))
        return _SORTS[name]

    @model_validator(mode="after")
    def _fill_defaults(self) -> Self:
        if not (self.community or self.file):
            self.community = list(DEFAULT_COMMUNITIES)
        return self

    def source_names(self) -> list[str]:
        return self.community

    def hosts(self) -> list[str]:
        return [Community.parse(each).host for each in self.community]
