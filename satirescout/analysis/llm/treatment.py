"""Generate a treatment from the whole story: a logline, renamed characters, and episodes up to and past a paywall."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Annotated

from pydantic import Field

from satirescout.analysis.llm.answers import (
    LANGUAGE_NAMES,
    Answer,
    Paragraph,
    Phrase,
    Sentence,
    cleaned,
    first,
)
from satirescout.analysis.llm.client import LlmClient
from satirescout.analysis.llm.errors import LlmError
from satirescout.analysis.llm.names import PLACEHOLDER, names_among, names_in, replace_names, words_of
from satirescout.analysis.llm.outline import story_payload
from satirescout.core.config import Config
from satirescout.records.story import Story
from satirescout.records.treatment import (
    EPISODE_SECONDS,
    FEWEST_EPISODES,
    MOST_EPISODES,
    Character,
    GeneratedTreatment,
    OutlineEpisode,
)

_FREE_SHARE, _MOST_FREE = 0.4, 10
_TOKENS_BESIDE_EPISODES, _TOKENS_AN_EPISODE = 1200, 200
# Above zero, so that generating again gives a writer another version.
_TEMPERATURE = 0.7
_INSTRUCTIONS = """\
You adapt stories as vertical short dramas. `parts` holds a story and then any later updates to it. Read them all, \
and use its real reveal and ending. Write in {language}; keep field names as given.

Invent a new name, natural in {language}, for every person, town and business. Use no name from the story or from \
`forbidden_names`, nor a translation, transliteration or short form of one.

title: of the series. logline: one sentence with the wronged lead, the opponent and the stakes.
characters: up to eight. name_in_story is what the story calls them, or "" if it gives no name. description gives \
their age, what they want and what they hide.
episodes: exactly {count}, each {seconds} seconds on screen, in one plot thread and about five locations. Each \
summary has two or three sentences: it opens in mid-crisis, and has a reveal or a reversal. Each cliffhanger is the \
one moment on which the episode cuts; for the last episode, the closing image. Escalate from humiliation to a public \
reversal, and add scenes where the story is too short.
Episodes 1 to {free} are free. They establish the wrong, give one small victory and leave about three questions open. \
Episode {free} cuts just before an unmasking, a rescue or a confession, or as the opponent wins. Episode {paid} \
settles that question and opens another.
paywall_question: the question that a viewer pays to have answered after episode {free}."""


class CharacterAnswer(Answer):
    name_in_story: Annotated[str, Field(max_length=80), cleaned(80)]
    name: Phrase
    role: Phrase
    description: Paragraph


class EpisodeAnswer(Answer):
    title: Phrase
    summary: Paragraph
    cliffhanger: Sentence


class TreatmentAnswer(Answer):
    title: Phrase
    logline: Paragraph
    characters: Annotated[list[CharacterAnswer], Field(min_length=1, max_length=12), first(12)]
    episodes: list[EpisodeAnswer] = Field(min_length=FEWEST_EPISODES, max_length=MOST_EPISODES)
    paywall_question: Sentence


async def generate_treatment(
    client: LlmClient, parts: Sequence[Story], cast_names: Iterable[str], count: int, config: Config
) -> GeneratedTreatment:
    """Generate a treatment. A real name in it becomes the character's new one, or after a retry `[name]`."""
    free = max(1, min(_MOST_FREE, round(count * _FREE_SHARE)))
    instructions = _INSTRUCTIONS.format(
        language=LANGUAGE_NAMES[config.lang], count=count, seconds=EPISODE_SECONDS, free=free, paid=free + 1
    )
    own_names = names_in(parts, cast_names)

    async def attempt(reminder: str = "") -> TreatmentAnswer:
        answer = await client.structured(
            instructions + reminder,
            story_payload(parts) | {"forbidden_names": sorted(own_names)},
            TreatmentAnswer,
            answer_tokens=_TOKENS_BESIDE_EPISODES + _TOKENS_AN_EPISODE * count,
            temperature=_TEMPERATURE,
        )
        own_names.update(names_in(parts, (each.name_in_story for each in answer.characters)))
        return answer

    answer = await attempt()
    if _unresolved_names(answer, own_names):
        with suppress(LlmError):
            answer = await attempt("\nAn earlier draft used a forbidden name. Check every field for them.")
    new_names = dict.fromkeys(own_names, PLACEHOLDER) | _new_names(answer, own_names)

    def renamed(part: Answer, *left_out: str) -> dict[str, str]:
        return {name: replace_names(text, new_names) for name, text in part if name not in left_out}

    return GeneratedTreatment.model_validate(
        renamed(answer, "characters", "episodes")
        | {
            "model": config.llm_model,
            "characters": [Character(**renamed(each, "name_in_story")) for each in answer.characters],
            "episodes": [
                OutlineEpisode(number=number, seconds=EPISODE_SECONDS, **renamed(each))
                for number, each in enumerate(answer.episodes, 1)
            ],
            "paywall_after": min(free, len(answer.episodes) - 1),
            "episodes_requested": count,
            "names_masked": len(_unresolved_names(answer, own_names)),
        }
    )


def _new_names(answer: TreatmentAnswer, own_names: set[str]) -> dict[str, str]:
    """Map each of the story's names to its character's new one, where that is really new."""
    new_names: dict[str, str] = {}
    for character in answer.characters:
        words = [word for word in words_of(character.name_in_story) if word in own_names]
        if words and not names_among(character.name, own_names):
            new_names = dict.fromkeys([" ".join(words), *words], character.name) | new_names
    return new_names


def _unresolved_names(answer: TreatmentAnswer, own_names: set[str]) -> set[str]:
    unmapped = own_names - _new_names(answer, own_names).keys()
    return {name for text in _texts(answer) for name in names_among(text, unmapped)}


def _texts(answer: TreatmentAnswer) -> Iterator[str]:
    for part in (answer, *answer.characters, *answer.episodes):
        yield from (value for name, value in part if isinstance(value, str) and name != "name_in_story")
