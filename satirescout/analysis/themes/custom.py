"""Model a team's own theme: one `[[themes]]` table of its config file."""

import re
from typing import Annotated, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, field_validator, model_validator

from satirescout.analysis.themes.rules import BUILT_IN_THEMES
from satirescout.analysis.themes.words import cue_words


def _readable(phrase: str) -> str:
    if not cue_words(phrase):
        raise ValueError("needs at least one letter or digit")
    return phrase.strip()


Phrase = Annotated[str, AfterValidator(_readable)]


class CustomTheme(BaseModel):
    """One of `phrases` is enough; one of `words` counts only beside `context` or a story cue."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    name: str
    phrases: list[Phrase] = []
    words: list[Phrase] = []
    context: list[Phrase] = []
    exclude: list[Phrase] = []
    search: Phrase | None = None
    hashtag: str | None = None

    @field_validator("name")
    @classmethod
    def _snake_case(cls, name: str) -> str:
        if not re.fullmatch(r"[a-z][a-z0-9]*(?:_[a-z0-9]+)*", name):
            raise ValueError("must be in snake_case, such as secret_baby")
        return name

    @field_validator("hashtag")
    @classmethod
    def _one_tag(cls, hashtag: str | None) -> str | None:
        if hashtag is None:
            return None
        if not re.fullmatch(r"#?\w+", hashtag):
            raise ValueError("must be one word, such as secretbaby")
        return hashtag.removeprefix("#")

    @model_validator(mode="after")
    def _can_match(self) -> Self:
        if self.name in BUILT_IN_THEMES:
            return self
        if not (self.phrases or self.words):
            raise ValueError("a new theme needs phrases or words")
        if self.context and not self.words:
            raise ValueError("context has no effect without words")
        return self
