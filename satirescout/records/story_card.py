"""How a story would play."""

from typing import Literal

from pydantic import BaseModel, Field

Verdict = Literal["NTA", "YTA", "ESH", "NAH", "INFO"]


class CastMember(BaseModel):
    role: str
    name: str | None = None
    age: int | None = None
    gender: Literal["F", "M"] | None = None
    called: list[str] = Field(default_factory=list)
    """The story's other words for this person, such as "MIL"."""


class Generated(BaseModel):
    """Written by a language model, and never a quotation."""

    model: str
    logline: str
    beats: list[str]
    title: str | None = None
    """Like `synopsis`, given only on a Chinese shortlist."""
    synopsis: str | None = None


class StoryCard(BaseModel):
    """`hook`, `conflict`, `twist` and `payoff` are exact quotations, or None where the story has none."""

    hook: str | None = None
    conflict: str | None = None
    twist: str | None = None
    payoff: str | None = None
    cast: list[CastMember] = Field(default_factory=list)
    locations: list[str] = Field(default_factory=list)
    tropes: list[str] = Field(default_factory=list)
    standalone: bool = True
    """False when the post continues a first part that it does not hold."""
    breaks: list[str] = Field(default_factory=list)
    """Exact quotations, in order, on which a serial's episodes would end."""
    format: Literal["sketch", "serial"] = "sketch"
    episodes: int = 1
    running_seconds: int = 60
    """Of all episodes together."""
    verdict: Verdict | None = None
    source_url: str | None = None
    rights: str | None = None
    generated: Generated | None = None
