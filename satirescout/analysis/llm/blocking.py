"""Call the language model from synchronous code, such as a command or a board's thread."""

import asyncio
from collections.abc import Coroutine, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from satirescout.analysis.llm.cache import Cache
from satirescout.analysis.llm.client import LlmClient
from satirescout.analysis.llm.satire import analyse_with_llm
from satirescout.analysis.satire.classifiers import load_classifier
from satirescout.analysis.satire.engine import Subject, analyse
from satirescout.core.config import Config
from satirescout.records import SatireAnalysis

T = TypeVar("T")

_BARE_ANSWER = (
    "Give only the answer, in the language of the question: a word, a name or a number. "
    "No sentence, explanation or final punctuation."
)


def answer_question(config: Config, question: str) -> str:
    async def complete() -> str:
        async with LlmClient(config) as client:
            return await client.text(_BARE_ANSWER, question)

    return run_blocking(complete())


def analyse_many(
    config: Config, subjects: Iterable[Subject], cache: Cache | None = None
) -> list[SatireAnalysis]:
    """Analyse satire pieces concurrently, within one budget of calls, and return them in the order given."""
    classifier = load_classifier("builtin")
    waiting = enumerate(subjects)
    done: dict[int, SatireAnalysis] = {}

    async def work(client: LlmClient) -> None:
        for place, subject in waiting:
            fallback = analyse(subject, classifier, config.lang)
            done[place] = await analyse_with_llm(client, subject, fallback, config.lang)

    async def run_workers() -> None:
        async with LlmClient(config, cache) as client:
            await asyncio.gather(*(work(client) for _ in range(config.llm_concurrency)))

    run_blocking(run_workers())
    return [done[place] for place in sorted(done)]


def run_blocking(work: Coroutine[Any, Any, T]) -> T:
    def on_its_own_loop() -> T:
        # asyncio.run would unset this thread's loop, which a later crawl's reactor needs.
        with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
            return runner.run(work)

    if not _loop_is_running():
        return on_its_own_loop()
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(on_its_own_loop).result()


def _loop_is_running() -> bool:
    """Detect a running event loop, as in a notebook."""
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        return False
    return True
