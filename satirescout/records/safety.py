"""What a person should look at before a story is used."""

from typing import Literal

from pydantic import BaseModel

SafetyCategory = Literal["self_harm", "violence", "abuse", "sexual", "minors", "hate"]


class SafetyFlag(BaseModel):
    category: SafetyCategory
    evidence: str


class Safety(BaseModel):
    needs_review: bool
    flags: list[SafetyFlag]
