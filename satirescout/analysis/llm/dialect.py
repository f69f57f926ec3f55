"""Build a chat request in the form that an endpoint accepts, and adapt that form to its refusals."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from satirescout.core.config import Config

REASONING_TOKENS = 8000

# Ollama and OpenAI take the first, DeepSeek the second, and DashScope the third.
_REASONING_OFF: dict[str, object] = {
    "reasoning_effort": "none",
    "thinking": {"type": "disabled"},
    "enable_thinking": False,
}
# Each list is in order of preference. A refusal moves on to the next.
_CAP_FIELDS = ("max_tokens", "max_completion_tokens", None)
_FORMATS = ("json_schema", "json_schema_without_bounds", "json_object", None)
_BOUNDS = ("minimum", "maximum", "minLength", "maxLength", "minItems", "maxItems")
_NAMES_FORMAT = re.compile(
    rf"response[_ ]format|schema|json_object|grammar|\bstrict\b|'({'|'.join(_BOUNDS)})'|maximum, minimum",
    re.I,
)


@dataclass(frozen=True, slots=True)
class Prompt:
    system: str
    user: str
    answer_tokens: int
    temperature: float = 0
    schema: Mapping[str, Any] | None = None


@dataclass(frozen=True, slots=True)
class Dialect:
    """What is known so far of one endpoint. Each change is one way, so adapting always ends."""

    cap_field: int = 0
    response_format: int = 0
    is_reasoning: bool = False
    """The model has spent a whole cap on reasoning."""
    has_small_cap: bool = False
    """The endpoint refused a cap with room for reasoning."""
    requires_no_thinking: bool = False
    refused: frozenset[str] = frozenset()

    def token_cap(self, prompt: Prompt, config: Config) -> int:
        return config.llm_max_tokens or prompt.answer_tokens + REASONING_TOKENS * self._adds_room(config)

    def request(self, prompt: Prompt, config: Config) -> dict[str, Any]:
        """Build the request body. The fields of SATIRESCOUT_LLM_EXTRA win, and one that is null is left out."""
        extra = config.llm_extra
        fields: dict[str, Any] = {"temperature": prompt.temperature}
        if (cap_field := _CAP_FIELDS[self.cap_field]) and extra.keys().isdisjoint(_CAP_FIELDS):
            fields[cap_field] = self.token_cap(prompt, config)
        if prompt.schema:
            fields["response_format"] = _response_format(_FORMATS[self.response_format], prompt.schema)
        if self.is_reasoning and extra.keys().isdisjoint(_REASONING_OFF):
            fields |= _REASONING_OFF
        if self.requires_no_thinking:
            fields["enable_thinking"] = False
        fields = {name: value for name, value in fields.items() if name not in self.refused} | extra
        return {
            "model": config.llm_model,
            "messages": [
                {"role": "system", "content": prompt.system},
                {"role": "user", "content": prompt.user},
            ],
            "stream": False,
            **{name: value for name, value in fields.items() if value is not None},
        }

    def after_refusal(self, sent: Mapping[str, Any], error: str, config: Config) -> Self:
        """Adapt to the text of a 400 or 422. The result equals `self` when nothing is left to try."""
        ours = sent.keys() - config.llm_extra.keys()
        named = ours.intersection(re.findall(r"\w+", error, re.ASCII))
        if "enable_thinking" in error and "enable_thinking" not in sent:
            return replace(self, requires_no_thinking=True)
        if optional := named & {"temperature", *_REASONING_OFF}:
            return replace(self, refused=self.refused | optional)
        if not named.isdisjoint(_CAP_FIELDS):
            smaller = self.without_room(config)
            return smaller if smaller != self else replace(self, cap_field=self.cap_field + 1)
        if "response_format" in ours and _NAMES_FORMAT.search(error):
            return replace(self, response_format=self.response_format + 1)
        # An error need not name the field that it did not know.
        return replace(self, refused=self.refused | (ours & _REASONING_OFF.keys()))

    def without_room(self, config: Config) -> Self:
        """Take back the tokens that were added for reasoning, if any were."""
        return replace(self, has_small_cap=True) if self._adds_room(config) else self

    def _adds_room(self, config: Config) -> bool:
        return self.is_reasoning and not self.has_small_cap and config.llm_max_tokens is None


def _response_format(form: str | None, schema: Mapping[str, Any]) -> dict[str, Any] | None:
    if form in (None, "json_object"):
        return {"type": form} if form else None
    sent = schema if form == "json_schema" else _without_bounds(schema)
    return {"type": "json_schema", "json_schema": {"name": schema["title"], "strict": True, "schema": sent}}


def _without_bounds(schema: Any) -> Any:
    """The bounds still stand in the prompt, and the answer is still validated against them."""
    if isinstance(schema, Mapping):
        return {name: _without_bounds(value) for name, value in schema.items() if name not in _BOUNDS}
    return [_without_bounds(each) for each in schema] if isinstance(schema, list) else schema
