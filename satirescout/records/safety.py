"""Model the safety flags that hold a story for a person's review."""

from typing import Literal

from pydantic import BaseModel

SafetyCategory = Literal["self_harm", "violence", "abuse", "sexual", "minors", "hate"]


class SafetyFlag(BaseModel):
    category: SafetyCategory | Literal["language"]
    """`language`: the text is not in English, so it could not be checked."""
    evidence: str


class Safety(BaseModel):
    needs_review: bool
    flags: list[SafetyFlag]
