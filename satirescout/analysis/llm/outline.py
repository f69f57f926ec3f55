"""Generate a shortlist entry's logline and beats from the whole story, and in Chinese its title and synopsis."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from satirescout.analysis.llm.answers import LANGUAGE_NAMES, Answer, Paragraph, Phrase, Sentence, first
from satirescout.analysis.llm.client import LlmClient
from satirescout.core.config import Config
from satirescout.records.story import Story
from satirescout.records.story_card import Generated

_INSTRUCTIONS = """\
You plan short dramas. `parts` holds a story and then any later updates to it. Read them all.
Write in {language}, and stay true to the story.
logline: one sentence. beats: three to six, of one sentence each, through to the ending."""
_FOR_TRANSLATION = """
title: the story's title as an editor would put it, in under 30 characters.
synopsis: what happens, with the reveal and the ending, in three to five sentences."""


class Outline(Answer):
    logline: Sentence
    beats: Annotated[list[Sentence], Field(min_length=1, max_length=8), first(8)]


class TranslatedOutline(Outline):
    title: Phrase
    synopsis: Paragraph


def story_payload(parts: Sequence[Story]) -> dict[str, object]:
    return {"parts": [{"title": part.title, "text": part.text} for part in parts]}


async def generate_outline(client: LlmClient, parts: Sequence[Story], config: Config) -> Generated:
    translates = config.lang != "en"
    instructions = _INSTRUCTIONS.format(language=LANGUAGE_NAMES[config.lang]) + _FOR_TRANSLATION * translates
    answer = await client.structured(
        instructions, story_payload(parts), TranslatedOutline if translates else Outline
    )
    return Generated(model=config.llm_model or "", **answer.model_dump())
