"""Model the parsed page, thread and token that every Reddit route returns."""

from dataclasses import dataclass, field

from satirescout.records import Comment, RedditPost
from satirescout.sources.exchange import ParseFailure


@dataclass(frozen=True, slots=True)
class Page:
    """`after` is the cursor of the next page. The archive has none: it is paged by time."""

    posts: list[RedditPost | ParseFailure]
    after: str | None


@dataclass(frozen=True, slots=True)
class More:
    """Comments left out under `parent_id`, a `t1_` or `t3_` name. No children: "continue this thread"."""

    parent_id: str
    children: list[str]


@dataclass(frozen=True, slots=True)
class Thread:
    """Comments are flat, parents first, dead ones included. `notes` say what they lack, for the record."""

    post: RedditPost | None
    comments: list[Comment]
    more: list[More]
    broken: int
    notes: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        if self.post:
            self.post.notes += [note for note in self.notes if note not in self.post.notes]


@dataclass(frozen=True, slots=True)
class Token:
    value: str = field(repr=False)
    expires_in: int
