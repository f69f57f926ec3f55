"""Reads the labelled sets in place, and splits them the same way every time."""

import gzip
import hashlib
import json
import os
from pathlib import Path
from typing import Any

Row = dict[str, Any]

LABELLED = Path(os.environ.get("LABELLED", Path(__file__).parents[2] / "shared" / "labelled"))


def rows(name: str) -> list[Row]:
    """`name` is a path within the labelled folder, such as `stories/aita.jsonl.gz`."""
    content = (LABELLED / name).read_bytes()
    if name.endswith(".gz"):
        content = gzip.decompress(content)
    return [json.loads(line) for line in content.splitlines() if line.strip()]


def fold_of(key: str, folds: int = 5) -> int:
    return int.from_bytes(hashlib.sha256(key.encode()).digest()[:8]) % folds


def is_held_out(key: str) -> bool:
    """True for a fifth of all keys."""
    return fold_of(key) == 0
