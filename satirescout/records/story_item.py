"""Define the item that anyone's spider yields, and convert it to a record of kind `story`."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Annotated, Any

from pydantic import AfterValidator, AliasChoices, BaseModel, BeforeValidator, ConfigDict, Field

from satirescout.core.dates import parse_time
from satirescout.records.fields import OptionalText, Text, clean_text
from satirescout.records.post import Comment, Engagement, RedditContent
from satirescout.records.story_record import PlatformName, StoryRecord, StorySource

_LINK = re.compile(r"(?P<scheme>https?://)(?:[^/?#]*@)?+(?P<rest>[^/?#].*)", re.IGNORECASE | re.DOTALL)


@dataclass(kw_only=True, slots=True)
class StoryItem:
    """A story from any platform. `platform`, `id`, `title`, `text` and `url` are required.

    Nothing is checked here, so that one bad item cannot end a callback: the pipeline drops it and names the field.
    """

    platform: str | None = None
    id: str | int | None = None
    """Unique within the platform, and the same on every crawl."""
    title: str | None = None
    text: str | Sequence[str] | None = None
    """Plain text or Markdown, an HTML fragment, or a list of paragraphs."""
    url: str | None = None
    community: str | None = None
    author: str | None = None
    published_at: datetime | str | float | None = None
    score: int | str | None = None
    num_comments: int | str | None = None
    is_nsfw: bool | None = None
    comments: Sequence[str | Mapping[str, Any]] = ()
    """Each a text, or a mapping with `text` and any of `id`, `parent_id`, `author` and `score`."""
    licence: str | None = None
    credit: str | None = None
    """The attribution that the licence demands. It is never masked."""
    extra: dict[str, Any] = field(default_factory=dict)


def _paragraphs(value: object) -> object:
    if isinstance(value, list | tuple) and all(isinstance(each, str) for each in value):
        value = "\n\n".join(filter(None, map(str.strip, value)))
    return clean_text(value)


def _count(value: object) -> object:
    value = clean_text(value)
    groups = value.split(",") if isinstance(value, str) else []
    return "".join(groups) if groups and all(len(group) == 3 for group in groups[1:]) else value


def _time(value: object) -> datetime | None:
    value = clean_text(int(value) if isinstance(value, float) else value)
    return None if value is None else parse_time(value)


def _web_link(url: str) -> str:
    """Leave out a login that the spider needed: the link is shown to every writer."""
    if not (link := _LINK.fullmatch(url)):
        raise ValueError("must be a whole http or https link; response.urljoin() makes one")
    return link["scheme"] + link["rest"]


def _as_comment(value: object) -> object:
    return {"text": value} if isinstance(value, str) else value


_Paragraphs = BeforeValidator(_paragraphs)
_Count = Annotated[int | None, BeforeValidator(_count)]


class _ItemComment(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)

    text: Annotated[str | None, _Paragraphs] = Field(validation_alias=AliasChoices("text", "body"))
    id: OptionalText = Field(None, validation_alias=AliasChoices("id", "comment_id"))
    parent_id: OptionalText = None
    author: OptionalText = None
    score: _Count = None


class ValidStoryItem(BaseModel):
    """A `StoryItem`, or any item with its fields, once checked."""

    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)

    platform: PlatformName
    id: Text
    title: Annotated[Text, AfterValidator(lambda title: " ".join(title.split()))]
    text: Annotated[str, _Paragraphs]
    url: Annotated[Text, AfterValidator(_web_link)]
    community: OptionalText = None
    author: OptionalText = None
    published_at: Annotated[datetime | None, BeforeValidator(_time)] = None
    score: _Count = None
    num_comments: Annotated[Annotated[int, Field(ge=0)] | None, BeforeValidator(_count)] = None
    is_nsfw: bool | None = None
    comments: list[Annotated[_ItemComment, BeforeValidator(_as_comment)]] = []
    licence: OptionalText = None
    credit: OptionalText = None
    extra: dict[str, Any] = {}

    def as_record(self, crawl_time: datetime, route: str) -> StoryRecord:
        comments = [
            Comment(
                comment_id=each.id or f"{self.id}-{number}",
                parent_id=each.parent_id,
                author=each.author,
                body=each.text,
                score=each.score,
            )
            for number, each in enumerate(self.comments, 1)
        ]
        missing = [name for name in ("score", "num_comments", "published_at") if getattr(self, name) is None]
        notes = [f"The source gives no {', '.join(missing)}."] if missing else []
        if any(each.author is None or each.score is None for each in comments):
            notes.append("The source gives no author or score for some comments.")
        return StoryRecord(
            story_id=f"{self.platform}:{self.id}",
            source=StorySource(
                platform=self.platform,
                community=self.community,
                source_url=self.url,
                author=self.author,
                created_utc=self.published_at and int(self.published_at.timestamp()),
                created_at=self.published_at,
                crawl_time=crawl_time,
                route=route,
                licence=self.licence,
                credit=self.credit,
            ),
            content=RedditContent(title=self.title, selftext=self.text, is_nsfw=self.is_nsfw),
            engagement=Engagement(score=self.score, num_comments=self.num_comments),
            comments=comments,
            extra=self.extra,
            notes=notes,
        )
