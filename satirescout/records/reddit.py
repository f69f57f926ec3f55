"""A Reddit post with its comments, scores and grade."""

import re
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Literal
from urllib.parse import unquote

from pydantic import BaseModel, Field, PrivateAttr

from satirescout.records.fields import OptionalText, Text, UtcTime, format_time
from satirescout.records.grade import Grade
from satirescout.records.safety import Safety
from satirescout.records.story import Story

Route = Literal["api", "json", "html", "rss", "archive", "file"]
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
PostStatus = Literal["live", "deleted", "pinned", "advert"]

_TITLE_SLUG = re.compile(r"(/comments/\w+/).+")
_PROFILE_POST = re.compile(
    r"^(https?://(?:\w+\.)?reddit\.com)?/(?:u/|user/|r/u_)[\w-]+(/comments/\w+/?).*", re.I
)
_SITE = re.compile(r"\w+://(?:[^/@]*@)?([^/?#]*)")
_NUMERIC_HOST = re.compile(r"(?<=://)[0-9.]+(?=[:/]|$)")
_SHORTENED_LINK = "The link is cut to its site, since it held a personal detail."
_GONE_MARKERS = frozenset({"[deleted]", "[removed]", "[ removed by reddit ]", "[deleted by user]"})
_LONGEST_MARKER = max(map(len, _GONE_MARKERS))
# Deletion tools overwrite a text with a short notice, alone or after random words.
_NOTICE_LENGTH = 700
_NOTICE_CUES = ("redact", "overwrit", "delete", "reddit history", "ereddicator", "shreddit", "in protest")
_TOOL = r"(?:(?<!to )redact\b|power ?delete ?suite|shreddit|ereddicator|nuke reddit history|reddit overwrite)"
_WIPED = r"(?:deleted|removed|edited|redacted|overwritten|anonymi[sz]ed|wiped|erased|scrubbed|cleared)"
_NOTICE = re.compile(
    r"^[ *_^(\[#]{0,12}(?:"
    r"(?:this|the) (?:original )?(?:post|comment|content|message|submission|text)\b(?:(?!\bi\b).){0,80}?"
    rf"(?:{_WIPED}\b(?:(?!\bi\b).){{0,160}}?{_TOOL}|overwritten by an? (?:open source )?script"
    rf"|{_WIPED} in protest (?:of|to|against) reddit)"
    rf"|(?:(?:comment|post) )?(?:mass )?{_WIPED}(?: and {_WIPED})? (?:with|by|using|via) \[?{_TOOL}"
    r"|deleted[ ^0-9.]{1,60}\[?what[ ^]{1,20}is[ ^]{1,20}this\?"
    r")|-- mass edited with (?:https://)?redact\.dev",
    re.MULTILINE,
)


def is_deleted(text: str | None) -> bool:
    """Whether an author, title or text is what Reddit or a deletion tool leaves in place of one."""
    if text is None:
        return False
    if len(text) <= _LONGEST_MARKER:
        return text.lower() in _GONE_MARKERS
    return text.startswith(("[ Removed by Reddit", "[ Removed by moderator")) or _is_wiped(text)


def _is_wiped(text: str) -> bool:
    ending = text[-_NOTICE_LENGTH:].lower()
    return any(cue in ending for cue in _NOTICE_CUES) and _NOTICE.search(ending) is not None


class RedditSource(BaseModel):
    platform: Literal["reddit"] = "reddit"
    subreddit: Text
    source_url: Text
    author: OptionalText = None
    created_utc: int | None = None
    created_at: UtcTime | None = None
    crawl_time: UtcTime
    route: Route | None = None  # None only from someone else's spider.
    retrieved_at: UtcTime | None = None  # When an archive or a dump took its copy.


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


class RedditPost(Story):
    """`drama`, `safety` and `grade` are None only until the pipelines have filled them."""

    schema_version: Literal[1] = 1
    kind: Literal["reddit"] = "reddit"
    post_id: Text
    source: RedditSource
    content: RedditContent
    engagement: Engagement
    comments: list[Comment] = Field(default_factory=list)
    drama: Drama | None = None
    safety: Safety | None = None
    notes: list[str] = Field(default_factory=list)
    grade: Grade | None = None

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
    def is_on_a_profile(self) -> bool:
        """Whether it was posted on a user's own page, which cannot be credited without naming them."""
        return self.source.subreddit.lower().startswith(("u_", "u/")) or bool(_PROFILE_POST.match(self.url))

    @property
    def id(self) -> str:
        return self.post_id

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
    def origin(self) -> str:
        return self.source.subreddit

    @property
    def origin_label(self) -> str:
        return f"r/{self.origin}"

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
    def observed_at(self) -> str:
        source = self.source
        if source.retrieved_at is None and source.route == "archive" and source.created_utc:
            # Release 0.1.0 did not keep the time. The archive takes its last copy after about 36 hours.
            last_copy = min(
                source.created_utc + 36 * 3600, datetime.fromisoformat(self.crawl_time).timestamp()
            )
            return format_time(datetime.fromtimestamp(max(0, last_copy), UTC))
        return source.retrieved_at or source.crawl_time

    @property
    def deleted_comment_ids(self) -> frozenset[str]:
        return self._deleted_comment_ids

    def drop_deleted_comments(self) -> int:
        """Keep the live comments, and return how many others there were."""
        dead = [comment for comment in self.comments if not comment.is_live()]
        if dead:
            self.comments = [comment for comment in self.comments if comment.is_live()]
            self._deleted_comment_ids = frozenset(comment.comment_id for comment in dead)
        return len(dead)

    @property
    def comment_texts(self) -> list[str]:
        return [comment.body for comment in self.comments if comment.body]

    @property
    def conflict_type(self) -> str | None:
        return self.drama.conflict_type if self.drama else None

    def map_text(self, function: Callable[[str], str]) -> None:
        source, content = self.source, self.content
        title = function(content.title)
        if title != content.title or _slug_changes(source.source_url, function):
            # The slug spells the title out again, and Reddit finds the post without it.
            source.source_url = _TITLE_SLUG.sub(r"\1", source.source_url)
            content.url = content.url and _TITLE_SLUG.sub(r"\1", content.url)
        content.title = title
        content.url = content.url and self._mapped_link(content.url, function)
        content.selftext = content.selftext and function(content.selftext)
        content.flair = content.flair and function(content.flair)
        for comment in self.comments:
            comment.body = comment.body and function(comment.body)

    def _mapped_link(self, url: str, function: Callable[[str], str]) -> str | None:
        """Shorten a link until the function leaves it alone, since a placeholder would break it."""
        url = _PROFILE_POST.sub(r"https://www.reddit.com\2", url)
        if _slug_changes(url, function):
            url = _TITLE_SLUG.sub(r"\1", url)
        if not _link_changes(url, function):
            return url
        self.notes.append(_SHORTENED_LINK)
        site = (host := _SITE.match(url)) and f"https://{host[1]}/"
        return site if site and not _link_changes(site, function) else None

    def map_authors(self, function: Callable[[str], str]) -> None:
        self.source.author = self.source.author and function(self.source.author)
        for comment in self.comments:
            comment.author = comment.author and function(comment.author)


def _slug_changes(url: str, function: Callable[[str], str]) -> bool:
    slug = _TITLE_SLUG.search(url)
    words = unquote(url[slug.end(1) :]).replace("_", " ") if slug else ""
    return function(words) != words


def _link_changes(url: str, function: Callable[[str], str]) -> bool:
    # A server's address is nobody's personal detail.
    readable = unquote(_NUMERIC_HOST.sub("host", url)).replace(" ", "+")
    return function(readable) != readable
