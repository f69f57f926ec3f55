"""Define the arguments of `scrapy crawl stackexchange`."""

from typing import Literal, Self

from pydantic import Field, field_validator, model_validator

from satirescout.sources.stackexchange.endpoints import API_HOST, site_name
from satirescout.spiders.arguments import DateArgument, split_list
from satirescout.spiders.story_spider import StoryArguments

DEFAULT_SITES = ("workplace", "interpersonal", "parenting")
_REDDIT_SORTS = {"top": "votes", "new": "creation"}
_MOST_TAGS = 5


class StackExchangeArguments(StoryArguments):
    site: list[str] = Field([], description="Sites, by name or link. With `file`, the ones to keep.")
    tagged: list[str] = Field([], description="Only questions that have all these tags.")
    sort: Literal["votes", "creation", "activity", "hot", "week", "month"] = "votes"
    since: DateArgument = Field(None, description="Keep questions asked at or after this time.")
    until: DateArgument = Field(None, description="Keep questions asked before this time.")
    min_score: int = Field(0, description="The lowest score kept.")
    comments: int = Field(0, ge=0, description="Answers kept for each question.")

    @field_validator("site", mode="before")
    @classmethod
    def _read_sites(cls, value: object) -> list[str]:
        return list(dict.fromkeys(map(site_name, split_list(value))))

    @field_validator("tagged", mode="before")
    @classmethod
    def _read_tags(cls, value: object) -> list[str]:
        tags = ["-".join(tag.lower().split()) for each in split_list(value) for tag in each.split(";")]
        if len(tags) > _MOST_TAGS:
            raise ValueError(f"a question has at most {_MOST_TAGS} tags, and it must have all that are named")
        return list(filter(None, tags))

    @field_validator("sort", mode="before")
    @classmethod
    def _read_sort(cls, value: object) -> str:
        return _REDDIT_SORTS.get(name := str(value).lower(), name)

    @model_validator(mode="after")
    def _fill_defaults(self) -> Self:
        if not (self.site or self.file):
            self.site = list(DEFAULT_SITES)
        return self

    def source_names(self) -> list[str]:
        return self.site

    def hosts(self) -> list[str]:
        return [API_HOST]
