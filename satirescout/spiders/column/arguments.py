"""Define the arguments of `scrapy crawl column`."""

import re
from typing import Self

from pydantic import Field, field_validator, model_validator

from satirescout.core.errors import suggest
from satirescout.sources.articles import host_of
from satirescout.sources.column.sites import COLUMNS, DEFAULT_COLUMNS, column_for
from satirescout.spiders.arguments import DateArgument, FeedUrls, split_list
from satirescout.spiders.story_spider import StoryArguments


def _site_key(spelled: str) -> str:
    key = column_for(spelled if "://" in spelled else f"https://{spelled}").key
    for name in (key, re.sub(r"[\W_]", "", spelled.lower())):
        if name in COLUMNS:
            return name
    raise ValueError(f"{suggest(spelled, [*COLUMNS, 'all'])}; any other site goes in feed")


class ColumnArguments(StoryArguments):
    site: list[str] = Field([], description="Listed columns, or `all`. With `file`, the ones to keep.")
    feed: FeedUrls = Field([], description="Feed, home page or WordPress API URLs of any site.")
    since: DateArgument = Field(None, description="Keep letters published at or after this time.")
    excerpts: bool = Field(False, description="Keep only an excerpt on every site, listed or not.")

    @field_validator("site", mode="before")
    @classmethod
    def _read_sites(cls, value: object) -> list[str]:
        names = split_list(value)
        return list(COLUMNS if "all" in map(str.lower, names) else dict.fromkeys(map(_site_key, names)))

    @model_validator(mode="after")
    def _fill_defaults(self) -> Self:
        if self.file and self.feed:
            raise ValueError("file and feed cannot be used together")
        if not (self.site or self.feed or self.file):
            self.site = list(DEFAULT_COLUMNS)
        return self

    def feeds(self) -> dict[str, str]:
        """Give each source's feed, by the column's key or the host, or by its URL where two share one."""
        feeds = {key: COLUMNS[key].feed for key in self.site}
        for url in self.feed:
            key = column_for(url).key
            name = key if key in COLUMNS else (host_of(url) or url).removeprefix("www.")
            feeds[url if name in feeds else name] = url
        return feeds

    def source_names(self) -> list[str]:
        return list(self.feeds())

    def hosts(self) -> list[str]:
        return [host_of(url) or url for url in self.feeds().values()]
