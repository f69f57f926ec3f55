"""Put each shortlist entry's generated outline on its card: from the library, or new from the language model."""

import asyncio
from collections.abc import Sequence

from satirescout.analysis.llm import LlmClient, LlmError, has_endpoint, require_endpoint, run_blocking
from satirescout.analysis.llm.outline import generate_outline
from satirescout.core.config import Config, Language
from satirescout.core.errors import UsageError
from satirescout.library.generated_texts import GeneratedText
from satirescout.library.keys import key_of_id
from satirescout.library.library import Library
from satirescout.library.stories import StoredStory
from satirescout.records.story_card import Generated
from satirescout.reports.desk.states import StoryState
from satirescout.reports.shortlist.entries import Entry


def wants_outlines(config: Config) -> bool:
    """Tell whether to generate outlines. A list in another language than the stories' always needs them."""
    return config.engine == "llm" or (config.lang != "en" and has_endpoint(config))


def attach_outlines(entries: Sequence[Entry], library: Library, lang: Language) -> None:
    """Attach the stored outlines of stories that have not changed since. This calls no model."""
    stored = library.generated.find_all((key_of_id(entry.id) for entry in entries), "outline", lang)
    for entry in entries:
        if (text := stored.get(key_of_id(entry.id))) and text.is_current(_parts(entry, library)):
            entry.card.generated = Generated.model_validate_json(text.document)


def outlines_of(states: Sequence[StoryState], library: Library, lang: Language) -> dict[str, Generated]:
    """Return the same by key, for a page that shows no cards."""
    stored = library.generated.find_all((state.stored.key for state in states), "outline", lang)
    outlines = {}
    for state in states:
        own, cluster = state.stored, state.cluster
        parts = [own, *cluster.episodes] if own.key == cluster.lead.key else [own]
        if (text := stored.get(own.key)) and text.is_current(parts) and not (own.is_held or cluster.is_held):
            outlines[own.key] = Generated.model_validate_json(text.document)
    return outlines


def add_outlines(entries: Sequence[Entry], library: Library, config: Config) -> list[str]:
    """Generate and store the outlines that this model has not yet written, and return each failure's cause."""
    attach_outlines(entries, library, config.lang)
    try:
        require_endpoint(config)
    except UsageError as error:
        if config.engine == "llm":
            raise
        # The model was not chosen as the engine, so a setting that it lacks must not cost the list.
        return [str(error)]

    async def add(client: LlmClient, entry: Entry) -> str | None:
        if entry.card.generated and entry.card.generated.model == config.llm_model:
            return None
        if not (parts := _parts(entry, library)):
            return None
        try:
            outline = await generate_outline(client, [part.story for part in parts], config)
        except LlmError as error:
            return f"{entry.id}: {error}"
        entry.card.generated = outline
        library.generated.save(GeneratedText.of(parts, "outline", config.lang, config.now(), outline))
        return None

    async def add_all() -> list[str | None]:
        async with LlmClient(config) as client:
            return await asyncio.gather(*(add(client, entry) for entry in entries))

    return list(filter(None, run_blocking(add_all())))


def _parts(entry: Entry, library: Library) -> list[StoredStory]:
    return library.stories.find_all(key_of_id(each.id) for each in (entry, *entry.episodes))
