"""Define the base of every answer schema, and text fields that are cleaned and masked as they are validated."""

from typing import Annotated

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from satirescout.analysis.llm.sanitize import clean_answer
from satirescout.core.config import Language

LANGUAGE_NAMES: dict[Language, str] = {"en": "English", "zh": "Simplified Chinese"}


class Answer(BaseModel):
    """Give no field a default: an endpoint's strict mode takes only closed objects whose fields are all required."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


def cleaned(longest: int) -> BeforeValidator:
    return BeforeValidator(lambda value: clean_answer(value, longest) if isinstance(value, str) else value)


def first(most: int) -> BeforeValidator:
    return BeforeValidator(lambda value: value[:most] if isinstance(value, list) else value)


Phrase = Annotated[str, Field(min_length=1, max_length=80), cleaned(80)]
Sentence = Annotated[str, Field(min_length=1, max_length=300), cleaned(300)]
Paragraph = Annotated[str, Field(min_length=1, max_length=1000), cleaned(1000)]
