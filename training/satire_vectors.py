"""MiniLM vectors of headlines, kept in the user's cache folder so that a second training is quick."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from satirescout.analysis.satire.classifiers.encoder import Encoder

_FOLDER = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "satirescout-training"


def vectors(texts: list[str]) -> NDArray[np.float64]:
    _FOLDER.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(_FOLDER / "minilm-int8.sqlite", timeout=60)) as store, store:
        store.execute("CREATE TABLE IF NOT EXISTS vectors (text TEXT PRIMARY KEY, vector BLOB)")
        known = dict(store.execute("SELECT text, vector FROM vectors"))
        if missing := sorted(set(texts) - known.keys()):
            encoder = Encoder()
            new = {text: np.array(encoder.encode(text), np.float32).tobytes() for text in missing}
            store.executemany("INSERT OR REPLACE INTO vectors VALUES (?, ?)", new.items())
            known |= new
    return np.array([np.frombuffer(known[text], np.float32) for text in texts], np.float64)
