"""Load model cards: an engine's figures on held-out data, tied to a hash of the engine."""

import hashlib
import json
from collections.abc import Iterable
from functools import cache
from importlib.resources import files

from pydantic import BaseModel, ValidationError

from satirescout.analysis.model_probes import PROBES


class Figure(BaseModel):
    value: float
    dataset: str
    rows: int
    method: str


class ModelCard(BaseModel):
    """`parts` are the engine's weights, word lists and prompts, as paths within `satirescout/analysis`."""

    name: str
    parts: list[str]
    engine_hash: str
    credit: str
    figures: dict[str, Figure]


def hash_engine(name: str, parts: Iterable[str]) -> str:
    """Hash the engine's data files and its outputs on fixed texts. Code counts only by what it does."""
    digest = hashlib.sha256(json.dumps(PROBES[name]() if name in PROBES else None).encode())
    for part in sorted(parts):
        content = files("satirescout.analysis").joinpath(part).read_bytes()
        # A checkout with Windows line ends is still the same engine.
        digest.update(content.replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:16]


@cache
def bundled_card(name: str) -> ModelCard | None:
    """Load a bundled engine's card; None when it has none, or has changed since it was measured."""
    try:
        card = ModelCard.model_validate_json(
            files("satirescout.analysis").joinpath(f"models/{name}.card.json").read_bytes()
        )
        return card if hash_engine(card.name, card.parts) == card.engine_hash else None
    except (OSError, ValidationError):
        return None
