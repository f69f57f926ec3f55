"""Have the language model write the treatments of some packs, and store them."""

import asyncio
from collections.abc import Sequence

from satirescout.analysis.llm import LlmClient, LlmError, run_blocking
from satirescout.analysis.llm.treatment import generate_treatment
from satirescout.core.config import Config
from satirescout.library.generated_texts import GeneratedText
from satirescout.library.library import Library
from satirescout.reports.treatment.pack import Pack

# A satire piece is one joke, which will not carry a season.
_EPISODES_OF_A_STORY, _EPISODES_OF_SATIRE = 20, 5


def usual_episodes(pack: Pack) -> int:
    """Return the number of episodes to write when none is given: as many as last time, if there was one."""
    if treatment := pack.treatment:
        return treatment.episodes_requested
    return _EPISODES_OF_SATIRE if pack.parts[0].story.is_fiction else _EPISODES_OF_A_STORY


def needs_treatment(pack: Pack, episodes: int | None) -> bool:
    return pack.generated is None or pack.is_outdated or episodes not in (None, usual_episodes(pack))


def add_treatments(
    packs: Sequence[Pack], library: Library, config: Config, episodes: int | None = None
) -> None:
    """Generate treatments, never for a held story. A pack that fails gets the cause, and keeps any earlier one."""

    async def add(client: LlmClient, pack: Pack) -> None:
        stories = [part.story for part in pack.parts]
        names = [member.name for member in pack.entry.card.cast if member.name]
        try:
            treatment = await generate_treatment(
                client, stories, names, episodes or usual_episodes(pack), config
            )
        except LlmError as error:
            pack.failure = str(error)
        else:
            pack.generated = GeneratedText.of(pack.parts, "treatment", config.lang, config.now(), treatment)
            library.generated.save(pack.generated)

    async def add_all() -> None:
        async with LlmClient(config) as client:
            await asyncio.gather(*(add(client, pack) for pack in packs if not pack.is_held))

    run_blocking(add_all())
