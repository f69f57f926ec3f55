"""An engine's card: what it earned on held-out data, tied to a hash of the engine."""

import hashlib
from collections.abc import Iterable
from functools import cache
from importlib.resources import files

from pydantic import BaseModel, ValidationError


class Figure(BaseModel):
    value: float
    dataset: str
    rows: int
    method: str


class Card(BaseModel):
    """`parts` are the engine's code, word lists and weights, as paths within `satirescout/analysis`."""

    name: str
    parts: list[str]
    engine_hash: str
    credit: str
    figures: dict[str, Figure]


def hash_engine(parts: Iterable[str]) -> str:
    digest = hashlib.sha256()
    for part in sorted(parts):
        content = files("satirescout.analysis").joinpath(part).read_bytes()
        # A checkout with Windows line ends is still the same engine.
        digest.update(content if part.endswith(".gz") else content.replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:16]


@cache
def bundled_card(name: str) -> Card | None:
    """The card of a bundled engine; None when it has none, or has changed since it was measured."""
    try:
        card = Card.model_validate_json(
            files("satirescout.analysis").joinpath(f"models/{name}.card.json").read_bytes()
        )
        return card if hash_engine(card.parts) == card.engine_hash else None
    except (OSError, ValidationError):
        return None
