"""Define the prompt and the answer schema with which a language model analyses a satire piece."""

from typing import Annotated

from pydantic import Field

from satirescout.analysis.llm.answers import LANGUAGE_NAMES, Answer, Phrase, Sentence, first
from satirescout.analysis.llm.sanitize import masked_excerpt
from satirescout.analysis.satire.engine import Subject
from satirescout.core.config import Language
from satirescout.records.satire import AbsurdElement, AdaptationValue, SatireType

# A crawl sends many pieces, and a piece's joke is in its opening.
LONGEST_SENT = 3000
_INSTRUCTIONS = """\
You read headlines and articles for a team that shoots one-minute live-action sketches.
The piece may be in any language. Write your free text in {language}; keep field names and listed values as given.

absurd_premise: the joke, in a sentence of your own words.
satire_angle: who or what is really being mocked.
dramatic_twist: a reversal to end the sketch on.
satire_probability: 0 for surely real news, 1 for surely satire.
satire_type: political (government and those in it), social (the habits of society, firms, media, faith or stars), \
absurdist (daily life gone strange, with no target), dark_humor (the laugh comes from death, sickness, violence \
or despair; this outranks the rest).
absurd_elements, those that apply: A a person in a role that does not suit them; B something impossible reported \
as true; C a small matter made huge; D a grave matter shrugged off; E a hidden motive openly admitted; F reasoning \
pushed too far, or a fix worse than the problem; G roles, outcome or cause turned round.
absurdity_score: 1-2 might be news; 3-4 believable but wry; 5-6 overdone yet possible; 7-8 no one would do it; \
9-10 cannot happen.
adaptation_value: A has its character, situation and turn, for a few actors in one place; B playable once a scene is \
written; C mainly wordplay, or needs a famous person, the news or effects; D has no scene, or is too sensitive.
evergreen: true if it works without any current event, public figure or date.
genre, tone, dialogue_style: a few words each. visual_elements: up to five things to film. duration_seconds: \
the sketch's length."""


def instructions(lang: Language) -> str:
    return _INSTRUCTIONS.format(language=LANGUAGE_NAMES[lang])


def payload(subject: Subject) -> dict[str, str | None]:
    texts = {"headline": subject.headline, "section": subject.section, "body": subject.body}
    return {name: text and masked_excerpt(text, LONGEST_SENT) for name, text in texts.items()}


class SatireAnswer(Answer):
    absurd_premise: Sentence
    satire_angle: Sentence
    dramatic_twist: Sentence
    # Servers that decode to a schema keep to a list of values, where some ignore a range of fractions.
    satire_probability: float = Field(ge=0, le=1, json_schema_extra={"enum": [n / 20 for n in range(21)]})
    satire_type: SatireType
    absurd_elements: Annotated[list[AbsurdElement], Field(max_length=7), first(7)]
    absurdity_score: float = Field(ge=1, le=10, json_schema_extra={"enum": [n / 2 for n in range(2, 21)]})
    adaptation_value: AdaptationValue
    evergreen: bool
    genre: Phrase
    tone: Phrase
    dialogue_style: Phrase
    visual_elements: Annotated[list[Phrase], Field(max_length=5), first(5)]
    duration_seconds: int = Field(ge=5, le=600)
