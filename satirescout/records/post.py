"""Model what a Reddit post and a story from any other platform share: content, votes, comments and drama."""

import re
from abc import abstractmethod
from collections.abc import Callable
from typing import TYPE_CHECKING, Literal, Protocol
from urllib.parse import unquote

from pydantic import BaseModel, Field, PrivateAttr

from satirescout.records.deleted import is_deleted
from satirescout.records.fields import OptionalText, Text
from satirescout.records.story import Story

PostType = Literal["text", "title_only", "link", "image", "gallery", "video", "poll", "crosspost"]
ConflictType = Literal[
    "moral_dilemma",
    "betrayal",
    "trust_issue",
    "absurdist",
    "observational_humor",
    "revenge",
    "self_sabotage",
    "family_conflict",
    "workplace_conflict",
    "other",
]
PostStatus = Literal["live", "deleted", "pinned", "advert", "bot", "ai_generated", "open_thread"]

_SITE = re.compile(r"\w+://(?:[^/@]*@)?([^/?#]*)")
_NUMERIC_HOST = re.compile(r"(?<=://)[0-9.]+(?=[:/]|$)")
_SHORTENED_LINK = "The link is cut to its site, since it held a personal detail."


class RedditContent(BaseModel):
    title: Text
    selftext: OptionalText = None
    link_post: bool = False
    url: OptionalText = None
    post_type: PostType = "text"
    flair: OptionalText = None
    is_nsfw: bool | None = None


class Engagement(BaseModel):
    score: int | None = None
    num_comments: int | None = Field(default=None, ge=0)
    upvote_ratio: float | None = Field(default=None, ge=0, le=1)
    awards: int = Field(default=0, ge=0)


class Comment(BaseModel):
    comment_id: Text
    parent_id: OptionalText = None
    author: OptionalText = None
    body: OptionalText = None
    score: int | None = None

    def is_live(self) -> bool:
        return self.body is not None and not is_deleted(self.body) and not is_deleted(self.author)


class Drama(BaseModel):
    drama_score: float = Field(ge=0, le=100)
    base_drama: float
    comment_density: float
    conflict_bonus: float
    conflict_type: ConflictType
    drama_tags: list[str]
    hook_strength: float = Field(ge=0, le=10)
    viral_elements: list[str]
    story_value: float | None = Field(None, ge=1, le=5)
    """From 1 (no story) to 5 (film it this week). Like `is_story`, None until the semantic engine has read it."""
    is_story: bool | None = None
    """False for shuffled words, a heap of keywords or a moderator's notice."""
    tropes: list[str] = Field(default_factory=list)


class PostSource(Protocol):
    source_url: str
    author: str | None
    created_utc: int | None
    created_at: str | None
    crawl_time: str


class Post(Story):
    """A true story that somebody posted."""

    if TYPE_CHECKING:  # As in `Story`, each kind declares these itself.
        source: PostSource
        content: RedditContent
        engagement: Engagement
        comments: list[Comment] = []
        drama: Drama | None = None

    # Private, because the stock exporters write even excluded fields.
    _status: PostStatus = PrivateAttr(default="live")
    _deleted_comment_ids: frozenset[str] = PrivateAttr(default=frozenset())

    @property
    def status(self) -> PostStatus:
        """What the source said about the post that the record has no field for. Only the filter reads it."""
        return self._status

    def set_status(self, status: PostStatus) -> None:
        self._status = status

    @property
    def title(self) -> str:
        return self.content.title

    @property
    def text(self) -> str | None:
        return self.content.selftext

    @property
    def url(self) -> str:
        return self.source.source_url

    @property
    def author(self) -> str | None:
        return self.source.author

    @property
    def published_at(self) -> str | None:
        return self.source.created_at

    @property
    def crawl_time(self) -> str:
        return self.source.crawl_time

    @property
    def deleted_comment_ids(self) -> frozenset[str]:
        return self._deleted_comment_ids

    @property
    def comment_texts(self) -> list[str]:
        return [comment.body for comment in self.comments if comment.body]

    @property
    def conflict_type(self) -> str | None:
        return self.drama.conflict_type if self.drama else None

    def drop_deleted_comments(self) -> int:
        """Keep the live comments, and return how many others there were."""
        dead = [comment for comment in self.comments if not comment.is_live()]
        if dead:
            self.comments = [comment for comment in self.comments if comment.is_live()]
            self._deleted_comment_ids = frozenset(comment.comment_id for comment in dead)
        return len(dead)

    def map_authors(self, function: Callable[[str], str]) -> None:
        self.source.author = self.source.author and function(self.source.author)
        for comment in self.comments:
            comment.author = comment.author and function(comment.author)

    def map_text(self, function: Callable[[str], str]) -> None:
        content = self.content
        title = function(content.title)
        self._map_links(function, title)
        content.title = title
        content.url = content.url and self._shortened(content.url, function)
        content.selftext = content.selftext and function(content.selftext)
        content.flair = content.flair and function(content.flair)
        for comment in self.comments:
            comment.body = comment.body and function(comment.body)

    @abstractmethod
    def _map_links(self, function: Callable[[str], str], title: str) -> None:
        """Take out of the links what is being taken out of the title, which is about to become `title`."""

    def _shortened(self, url: str, function: Callable[[str], str]) -> str | None:
        """Shorten a link until the function leaves it alone, since a placeholder would break it."""
        if not _link_changes(url, function):
            return url
        self.notes.append(_SHORTENED_LINK)
        site = (host := _SITE.match(url)) and f"https://{host[1]}/"
        return site if site and not _link_changes(site, function) else None


def _link_changes(url: str, function: Callable[[str], str]) -> bool:
    # A server's address is nobody's personal detail.
    readable = unquote(_NUMERIC_HOST.sub("host", url)).replace(" ", "+")
    return function(readable) != readable
