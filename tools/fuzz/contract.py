"""Check a parser's contract: any bytes give records that can be stored, or a Refusal that says why not."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, fields, is_dataclass

from pydantic import BaseModel

from satirescout.sources.exchange import Refusal


@dataclass(frozen=True)
class Target:
    """`read` gives what one answer holds, ParseFailures included. `seed` is a good answer, made up.

    `lists_rows` is False where finding nothing in an answer is no sign of a change.
    """

    read: Callable[[bytes], Sequence[object]]
    seed: bytes
    lists_rows: bool = True

    def check(self, body: bytes) -> Sequence[object] | Refusal:
        try:
            found = self.read(body)
        except Refusal as refusal:
            _require_storable(str(refusal))
            return refusal
        _require_storable(found)
        return found


def _require_storable(value: object) -> None:
    if isinstance(value, str):
        assert b"\0" not in value.encode()
    elif isinstance(value, int | float):
        assert abs(value) < 2**63
        assert math.isfinite(value)
    elif isinstance(value, BaseModel):
        _require_storable(value.model_dump())
    elif is_dataclass(value):
        _require_storable([getattr(value, field.name) for field in fields(value)])
    elif isinstance(value, Mapping | list | tuple):
        for part in value.values() if isinstance(value, Mapping) else value:
            _require_storable(part)
