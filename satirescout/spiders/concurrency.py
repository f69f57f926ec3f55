"""Merge several sources' async streams into one."""

import asyncio
from collections.abc import AsyncGenerator, Iterable
from typing import TypeVar

T = TypeVar("T")


async def merge_streams(streams: Iterable[AsyncGenerator[T, None]]) -> AsyncGenerator[T, None]:
    """Interleave async streams, each at most one item ahead of the reader."""

    async def step(stream: AsyncGenerator[T, None]) -> T | None:
        return await anext(stream, None)

    waiting = {asyncio.create_task(step(stream)): stream for stream in streams}
    try:
        while waiting:
            done, _ = await asyncio.wait(waiting, return_when=asyncio.FIRST_COMPLETED)
            for task in [task for task in waiting if task in done]:
                stream = waiting.pop(task)
                if (item := task.result()) is not None:
                    yield item
                    waiting[asyncio.create_task(step(stream))] = stream
    finally:
        for task in waiting:
            task.cancel()
