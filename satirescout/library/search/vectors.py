"""Keep the stored story vectors in memory, in step with the database, and compare a query with them all."""

import threading
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import func, select

from satirescout.analysis.embedding import BYTE_SCALE, DIMENSIONS, Vectors, unit
from satirescout.library.database import Database
from satirescout.library.schema import search_vectors
from satirescout.library.search.postings import Numbers, numbers_of

# So many rows stay in the processor's cache as floats.
_ROWS_AT_ONCE = 512
_ROWS_A_READ = 10_000
_FEWEST_FOR_A_MEAN, _MEAN_REMOVED = 50, 0.8


class StoryVectors(NamedTuple):
    numbers: Numbers
    packed: NDArray[np.int8]

    def similarities(self, vector: Vectors) -> Vectors:
        parts = (
            self.packed[at : at + _ROWS_AT_ONCE] for at in range(0, len(self.numbers) or 1, _ROWS_AT_ONCE)
        )
        scaled = vector / np.float32(BYTE_SCALE)
        return np.concatenate([part.astype(np.float32) @ scaled for part in parts])

    def distinctive(self, vector: Vectors) -> Vectors:
        """Take from a story's vector most of what all stories share, or long and vague ones would resemble it best."""
        if len(self.numbers) < _FEWEST_FOR_A_MEAN:
            return vector
        mean: Vectors = self.packed[-_ROWS_A_READ:].mean(axis=0, dtype=np.float32)
        return unit(vector - mean * np.float32(_MEAN_REMOVED / BYTE_SCALE))

    def of(self, numbers: list[int]) -> dict[int, Vectors]:
        """Return, by number, the vectors of those that have one."""
        rows = np.flatnonzero(np.isin(self.numbers, numbers))
        return dict(zip(self.numbers[rows].tolist(), unit(self.packed[rows].astype(np.float32)), strict=True))


class VectorCache:
    def __init__(self, database: Database) -> None:
        self._database, self._lock = database, threading.Lock()
        self._vectors = StoryVectors(np.empty(0, np.int64), np.empty((0, DIMENSIONS), np.int8))
        self._last_serial = 0

    def current(self) -> StoryVectors:
        """Return the vectors, reading only new ones. A stored vector is only ever replaced under a higher serial."""
        serial = search_vectors.c.serial
        with self._lock, self._database.reading() as connection:
            parts, last = [self._vectors], self._last_serial
            query = select(search_vectors).order_by(serial).limit(_ROWS_A_READ)
            while rows := connection.execute(query.where(serial > last)).all():
                serials, numbers, vectors = zip(*rows, strict=True)
                packed = np.frombuffer(b"".join(vectors), np.int8).reshape(-1, DIMENSIONS)
                parts.append(StoryVectors(np.array(numbers, np.int64), packed))
                last = serials[-1]
            known = StoryVectors(*map(np.concatenate, zip(*parts, strict=True))) if parts[1:] else parts[0]
            if len(known.numbers) != connection.scalar(select(func.count()).select_from(search_vectors)):
                stored = numbers_of(connection, select(search_vectors.c.number))
                _, from_end = np.unique(known.numbers[::-1], return_index=True)
                latest = len(known.numbers) - 1 - from_end
                kept = latest[np.isin(known.numbers[latest], stored)]
                known = StoryVectors(known.numbers[kept], known.packed[kept])
            self._vectors, self._last_serial = known, last
            return known
