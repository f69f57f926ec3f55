"""Model the grade of one record, or of a whole run."""

from pydantic import BaseModel


class Finding(BaseModel):
    """Why points were lost, or how far a score can be trusted."""

    dimension: str
    check: str
    message: str


class Grade(BaseModel):
    """`total` and `letter` are None when nothing could be scored."""

    rubric: str
    total: float | None
    letter: str | None
    coverage: float
    dimensions: dict[str, float | None]
    findings: list[Finding]
