"""Writes weights and cards into the package, byte for byte the same for the same input."""

import gzip
import json
from pathlib import Path

from satirescout.analysis.model_cards import Figure, ModelCard, hash_engine

MODELS = Path(__file__).parents[1] / "satirescout" / "analysis" / "models"


def write_weights(name: str, weights: object) -> None:
    content = json.dumps(weights, sort_keys=True, separators=(",", ":"), ensure_ascii=False).encode()
    (MODELS / f"{name}.json.gz").write_bytes(gzip.compress(content, mtime=0))


def write_card(name: str, parts: list[str], credit: str, figures: dict[str, Figure]) -> None:
    card = ModelCard(
        name=name, parts=sorted(parts), engine_hash=hash_engine(name, parts), credit=credit, figures=figures
    )
    (MODELS / f"{name}.card.json").write_text(card.model_dump_json(indent=2) + "\n", encoding="utf-8")
    for measure, figure in figures.items():
        print(f"{name:<16}{measure:<36}{figure.value:>7.3f}  {figure.dataset}, {figure.rows} rows")
