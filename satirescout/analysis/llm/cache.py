"""Cache valid answers under a hash of the prompt, so that the prompt itself is not stored."""

import asyncio
import hashlib
import json
import logging
from collections.abc import Callable
from typing import Protocol

from satirescout.core.errors import LibraryError

logger = logging.getLogger(__name__)


class Cache(Protocol):
    def get(self, key: str) -> str | None: ...

    def set(self, key: str, value: str) -> None: ...


def cache_key(*parts: object) -> str:
    return "llm/" + hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()


class BackgroundCache:
    """Use a cache from a thread, since a database may wait on a lock. A cache that fails loses no answer."""

    def __init__(self, cache: Cache | None) -> None:
        self._cache = cache
        self._lock = asyncio.Lock()

    async def get(self, key: str) -> str | None:
        return await self._use(lambda cache: cache.get(key))

    async def set(self, key: str, value: str) -> None:
        await self._use(lambda cache: cache.set(key, value))

    async def _use(self, action: Callable[[Cache], str | None]) -> str | None:
        async with self._lock:
            try:
                return None if self._cache is None else await asyncio.to_thread(action, self._cache)
            except LibraryError as error:
                logger.warning("The language model's answers are not cached in this run: %s", error)
                self._cache = None
                return None
