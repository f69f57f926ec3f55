"""Define the arguments of `scrapy crawl reddit`."""

from typing import Annotated, Literal, Self, cast

from pydantic import Field, ValidationInfo, field_validator, model_validator

from satirescout.records.fields import format_time
from satirescout.sources.reddit.names import canonical_subreddit, post_id, subreddit_name
from satirescout.sources.reddit.window import period_covering
from satirescout.spiders.arguments import DateArgument, Files, Lowered, SpiderArguments, split_list

Sort = Literal["hot", "new", "top", "rising", "controversial", "relevance", "comments"]
Period = Literal["hour", "day", "week", "month", "year", "all"]


class RedditArguments(SpiderArguments):
    subreddit: list[str] = Field([], description="Communities to read, or to keep from a file.")
    sort: Annotated[Sort, Lowered] = Field("hot", description="`relevance` and `comments` need a `query`.")
    time: Annotated[Period, Lowered] = Field(
        "week", description="The period of `top`, `controversial` and searches."
    )
    query: str | None = Field(None, description="Search words.")
    since: DateArgument = Field(None, description="Keep posts made at or after this time.")
    until: DateArgument = Field(None, description="Keep posts made before this time.")
    post: list[str] = Field([], description="Single threads, by id or URL.")
    limit: int = Field(25, ge=0, description="Records kept for each subreddit; 0 is no limit.")
    min_score: int = Field(0, description="The lowest score kept.")
    exclude_nsfw: bool = Field(True, description="Drop posts that Reddit marks as adult.")
    comments: int = Field(0, ge=0, description="Comments kept for each post.")
    route: Annotated[Literal["auto", "api", "web", "archive"], Lowered] = Field(
        "auto", description="`auto` tries the other three in this order."
    )
    file: Files = Field([], description="Saved responses or dumps, read in place of any request.")

    @field_validator("subreddit", mode="before")
    @classmethod
    def _read_subreddits(cls, value: object) -> list[str]:
        names: dict[str, str] = {}
        for name in map(subreddit_name, split_list(value)):
            names.setdefault(canonical_subreddit(name).lower(), name)
        return list(names.values())

    @field_validator("post", mode="before")
    @classmethod
    def _read_posts(cls, value: object) -> list[str]:
        return list(dict.fromkeys(map(post_id, split_list(value))))

    @model_validator(mode="after")
    def _check_combination(self, info: ValidationInfo) -> Self:
        if not (self.subreddit or self.post or self.file or self.query):
            raise ValueError("nothing to read: give subreddit (as in -a subreddit=AITA), post, query or file")
        for first, second in [("file", "post"), ("file", "query"), ("post", "query"), ("post", "subreddit")]:
            if getattr(self, first) and getattr(self, second):
                raise ValueError(f"{first} and {second} cannot be used together")
        if self.file and self.route != "auto":
            raise ValueError("file and route cannot be used together: a file is read with no request")
        if self.query and self.sort in ("rising", "controversial"):
            raise ValueError(f"query and sort={self.sort} cannot be used together: Reddit has no such search")
        if not self.query and self.sort in ("relevance", "comments"):
            raise ValueError(f"sort={self.sort} needs a query")
        if self.query and not self.subreddit and self.route == "archive":
            raise ValueError("query and route=archive need a subreddit: the archive searches one at a time")
        now = (info.context or {})["config"].now()
        if self.since and self.since > now and not self.file:
            raise ValueError(f"since is in the future: it is now {format_time(now)}")
        if self.since and "time" not in self.model_fields_set:
            self.time = cast(Period, period_covering(self.since, now))
        return self
