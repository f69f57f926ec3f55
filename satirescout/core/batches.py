"""Split an iterable into batches, as `itertools.batched` does from Python 3.12."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar

T = TypeVar("T")


def batched(items: Iterable[T], size: int = 500) -> Iterator[list[T]]:
    """Yield lists of `size` items. The default fits in one SQL statement on any database."""
    iterator = iter(items)
    while batch := list(islice(iterator, size)):
        yield batch
