"""Model a record of kind `story`: a post from anywhere but Reddit."""

import re
from collections.abc import Callable
from typing import Annotated, Any, Literal
from urllib.parse import unquote, urlsplit

from pydantic import AfterValidator, BaseModel, Field

from satirescout.records.fields import OptionalText, Text, UtcTime
from satirescout.records.grade import Grade
from satirescout.records.post import Comment, Drama, Engagement, Post, RedditContent
from satirescout.records.safety import Safety


def _platform_name(name: str) -> str:
    name = "-".join(name.lower().split())
    # With a colon, two platforms could give the same id. A story id must not read as a link either.
    if not re.fullmatch(r"[\w.-]{1,100}", name) or name in ("http", "https"):
        raise ValueError("must be a short name of letters, digits, '.', '-' and '_', such as myforum")
    return name


PlatformName = Annotated[Text, AfterValidator(_platform_name)]


class StorySource(BaseModel):
    platform: PlatformName
    community: OptionalText = None
    source_url: Text
    author: OptionalText = None
    created_utc: int | None = None
    created_at: UtcTime | None = None
    crawl_time: UtcTime
    route: OptionalText = None
    licence: OptionalText = None
    credit: OptionalText = None


class StoryRecord(Post):
    """Its id is `<platform>:<the platform's own id>`, so that two forums' threads never collide."""

    schema_version: Literal[1] = 1
    kind: Literal["story"] = "story"
    story_id: Annotated[Text, Field(pattern=r"^[\w.-]+:.")]
    source: StorySource
    content: RedditContent
    engagement: Engagement
    comments: list[Comment] = Field(default_factory=list)
    drama: Drama | None = None
    safety: Safety | None = None
    extra: dict[str, Any] = Field(default_factory=dict)
    notes: list[str] = Field(default_factory=list)
    grade: Grade | None = None

    @property
    def id(self) -> str:
        return self.story_id

    @property
    def platform(self) -> str:
        return self.source.platform

    @property
    def origin(self) -> str:
        community = self.source.community
        return f"{self.platform}/{community}" if community else self.platform

    def _map_links(self, function: Callable[[str], str], title: str) -> None:
        if not (removed := _words(self.title) - _words(title)):
            return
        link = urlsplit(self.url)
        path = "/".join(part for part in link.path.split("/") if not removed & _words(unquote(part)))
        if path != link.path:
            cut = link._replace(path=path).geturl()
            self.source.credit = self.source.credit and self.source.credit.replace(self.url, cut)
            self.source.source_url = cut
            self.notes.append("Part of `source_url` is cut, since it repeated a masked detail of the title.")


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W_]{3,}", text.lower()))
