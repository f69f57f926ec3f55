"""Model the lines of a full export. Each has a `type`. Times are seconds since 1970."""

import re
from datetime import date
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import BaseModel, Field, StringConstraints, model_validator

from satirescout.core.config import Language
from satirescout.library.activity import Action
from satirescout.library.generated_texts import Form
from satirescout.library.marks import USED_OR_REJECTED, Mark
from satirescout.library.rows import FieldTimes
from satirescout.library.users import LONGEST_NAME
from satirescout.library.withdrawals import Reason

FORMAT_VERSION = 2
HEADER = "satirescout_export"
END = "end"
SCOUT_PREFIX = "scout/"
SCOUT_DAY = "scout/day"

Name = Annotated[str, StringConstraints(min_length=1, max_length=2000, pattern=r"^[^\x00]*$")]
Flags = Annotated[str, StringConstraints(pattern=r"^[^\x00]*$")]
Seconds = Annotated[int, Field(ge=0, lt=2**37)]
Day = Annotated[int, Field(ge=0, le=date.max.toordinal())]
Count = Annotated[int, Field(ge=-(2**63), lt=2**63)]
Share = Annotated[float, Field(ge=-10, le=10)]


class KeyLine(BaseModel):
    value: Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{64}$")]


class RecordLine(BaseModel):
    """Beside these stands the `record` itself."""

    run_id: Name
    merit: tuple[Share, Share, Share, Share] | None = None
    rules: Flags = ""
    crawled_at: Seconds | None = None
    listed_on: Day = 0
    field_times: FieldTimes | None = None


class WithdrawalLine(BaseModel):
    key: Name
    reason: Reason
    observed_at: Seconds
    crawled_at: Seconds
    was_stored: Literal[0, 1]


class MarkLine(BaseModel):
    key: Name
    verdict: Literal["starred", "used", "rejected"] | None
    cleared_flags: Flags | None
    fingerprint: tuple[list[int], str] | None
    at: Seconds
    cleared_passages: Flags | None = None

    @model_validator(mode="after")
    def _can_keep_copies_away(self) -> Self:
        if self.verdict in USED_OR_REJECTED and self.fingerprint is None:
            raise ValueError(f"a mark of {self.verdict} needs a fingerprint")
        return self


class ActivityLine(BaseModel):
    id: Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{16}$")]
    key: Name
    action: Action
    value: Flags
    at: Seconds
    author: Name | None
    before: Mark | None
    version: Flags | None

    @model_validator(mode="after")
    def _has_a_value_of_its_action(self) -> Self:
        shapes = {"mark": "|".join(get_args(Mark)), "views": "[0-9]{0,13}", "removed_note": ""}
        if self.action in shapes and not re.fullmatch(shapes[self.action], self.value):
            raise ValueError(f"{self.value[:40]!r} is not a value of {self.action}")
        return self


class GeneratedLine(BaseModel):
    key: Name
    form: Form
    lang: Language
    sources: Annotated[list[Name], Field(min_length=1, max_length=2000)]
    digest: Name
    at: Seconds
    document: dict[str, Any]


class UserLine(BaseModel):
    name: Annotated[str, StringConstraints(pattern=r"^[^\x00]*[^\x00\s][^\x00]*$", max_length=LONGEST_NAME)]
    password_hash: Annotated[str, StringConstraints(pattern=r"^scrypt:[0-9:]+\$\w+\$[0-9a-f]+$")] | None


class ObservationLine(BaseModel):
    trend_id: Name
    at: Seconds
    window_count: Count | None
    lifetime_count: Count | None


class ScoutLine(BaseModel):
    """How far a scout had seen, as a record's key, since each database numbers its records itself."""

    name: Literal["seen_before", "seen_after"]
    last_key: Name | None
    day: Day = 0
    """Of the latest scout."""
