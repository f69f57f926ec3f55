"""Load settings, the environment and the clock into one frozen model."""

import json
import os
import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, Self
from urllib.parse import quote, quote_plus

from platformdirs import user_data_path
from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    FiniteFloat,
    SecretStr,
    ValidationError,
    field_validator,
    model_validator,
)

from satirescout.core.config_file import ConfigFile
from satirescout.core.dates import as_utc
from satirescout.core.errors import UsageError
from satirescout.core.plugins import Plugin, load_plugins
from satirescout.records.kinds import KINDS, kind_named

Language = Literal["en", "zh"]

REDACTED = "REDACTED"
_EVERY_RUBRIC = ""
_USUAL_CONFIG_FILE = Path("satirescout.toml")


class _PluginsTable(BaseModel, extra="forbid"):
    load: list[str] = []


class Config(BaseModel):
    """Each field's alias is the name of its setting, and of its environment variable."""

    model_config = ConfigDict(frozen=True, validate_by_name=True)

    library: str | None = Field(None, alias="SATIRESCOUT_LIBRARY", repr=False)
    stats_file: Path | None = Field(None, alias="SATIRESCOUT_STATS_FILE")
    record: Path | None = Field(None, alias="SATIRESCOUT_RECORD")
    replay: str | None = Field(None, alias="SATIRESCOUT_REPLAY")
    fixed_now: datetime | None = Field(None, alias="SATIRESCOUT_NOW")
    fail_under: dict[str, FiniteFloat] = Field({}, alias="SATIRESCOUT_FAIL_UNDER")
    lang: Language = Field("en", alias="SATIRESCOUT_LANG")
    engine: Literal["builtin", "semantic", "llm"] = Field("semantic", alias="SATIRESCOUT_ENGINE")
    llm_url: str | None = Field(None, alias="SATIRESCOUT_LLM_URL", pattern=r"^https?://[^\s/]+\S*$")
    llm_model: str | None = Field(None, alias="SATIRESCOUT_LLM_MODEL")
    llm_key: SecretStr | None = Field(None, alias="SATIRESCOUT_LLM_KEY")
    llm_concurrency: int = Field(4, ge=1, le=64, alias="SATIRESCOUT_LLM_CONCURRENCY")
    llm_timeout: float | None = Field(None, gt=0, le=3600, alias="SATIRESCOUT_LLM_TIMEOUT")
    llm_max_calls: int = Field(200, ge=0, alias="SATIRESCOUT_LLM_MAX_CALLS")
    llm_max_tokens: int | None = Field(None, ge=1, le=1_000_000, alias="SATIRESCOUT_LLM_MAX_TOKENS")
    llm_max_input: int = Field(200_000, ge=1, alias="SATIRESCOUT_LLM_MAX_INPUT")
    llm_extra: dict[str, Any] = Field({}, alias="SATIRESCOUT_LLM_EXTRA", repr=False)
    webhook_url: SecretStr | None = Field(None, alias="SATIRESCOUT_WEBHOOK_URL")
    webhook_secret: SecretStr | None = Field(None, alias="SATIRESCOUT_WEBHOOK_SECRET")
    config_path: Path | None = Field(None, alias="SATIRESCOUT_CONFIG")
    plugins: tuple[str, ...] = Field((), alias="SATIRESCOUT_PLUGINS")

    reddit_client_id: SecretStr | None = Field(None, alias="REDDIT_CLIENT_ID")
    reddit_client_secret: SecretStr | None = Field(None, alias="REDDIT_CLIENT_SECRET")
    reddit_username: str | None = Field(None, alias="REDDIT_USERNAME", pattern=r"^(/?u/)?[\w-]{3,20}$")

    youtube_api_key: SecretStr | None = Field(None, alias="YOUTUBE_API_KEY")
    x_bearer_token: SecretStr | None = Field(None, alias="X_BEARER_TOKEN")
    x_budget: int = Field(10, ge=0, alias="SATIRESCOUT_X_BUDGET")
    instagram_access_token: SecretStr | None = Field(None, alias="INSTAGRAM_ACCESS_TOKEN")
    instagram_user_id: SecretStr | None = Field(None, alias="INSTAGRAM_USER_ID")
    pinterest_access_token: SecretStr | None = Field(None, alias="PINTEREST_ACCESS_TOKEN")
    tiktok_access_token: SecretStr | None = Field(None, alias="TIKTOK_ACCESS_TOKEN")
    tiktok_advertiser_id: SecretStr | None = Field(None, alias="TIKTOK_ADVERTISER_ID")
    tiktok_account_token: SecretStr | None = Field(None, alias="TIKTOK_ACCOUNT_TOKEN")
    tiktok_business_id: SecretStr | None = Field(None, alias="TIKTOK_BUSINESS_ID")

    @classmethod
    def load(cls, settings: Mapping[Any, Any] | None = None) -> Self:
        """Load the config. A Scrapy setting wins over the environment, and a blank value is no value."""
        given = {}
        for name in cls.setting_names():
            value = None if settings is None else settings.get(name)
            if value is None:
                value = os.environ.get(name)
            if isinstance(value, str | Path):
                value = str(value).strip() or None
            if value is not None:
                given[name] = value
        try:
            return cls.model_validate(given)
        except ValidationError as error:
            problem = error.errors()[0]
            cause = problem["msg"].removeprefix("Value error, ")
            raise UsageError(f"{problem['loc'][0]}: {cause}" if problem["loc"] else cause) from None

    @classmethod
    def setting_names(cls) -> list[str]:
        return [field.alias for field in cls.model_fields.values() if field.alias]

    @cached_property
    def _unchecked_file(self) -> ConfigFile:
        path = self.config_path or (_USUAL_CONFIG_FILE if _USUAL_CONFIG_FILE.is_file() else None)
        return ConfigFile.read(path) if path and str(path).lower() != "off" else ConfigFile()

    @cached_property
    def file(self) -> ConfigFile:
        self._unchecked_file.check_tables(spider.name for spider in self.plugin.spiders)
        return self._unchecked_file

    @cached_property
    def plugin(self) -> Plugin:
        """Load all plug-ins as one. A named one may lie beside the config file, or else in this folder."""
        file = self._unchecked_file
        names = [*self.plugins, *file.table("plugins", _PluginsTable, _PluginsTable()).load]
        return load_plugins(names, (file.path.parent if file.path else Path()).absolute())

    def floor_for(self, rubric: str) -> float | None:
        """Give the lowest total that SATIRESCOUT_FAIL_UNDER accepts for a rubric."""
        return self.fail_under.get(rubric, self.fail_under.get(_EVERY_RUBRIC))

    @property
    def library_is_off(self) -> bool:
        return (self.library or "").lower() in ("off", "none", "false")

    @property
    def library_location(self) -> str | None:
        """Give the library's path or URL, or None when it is off. A replay stays out of the default library."""
        if self.library_is_off or (self.replay and not self.library):
            return None
        return self.library or str(user_data_path("satirescout", appauthor=False) / "library.db")

    @property
    def keys(self) -> dict[str, str]:
        """Give the API keys that are set, by setting name."""
        values = (
            (field.alias or name, getattr(self, name)) for name, field in type(self).model_fields.items()
        )
        return {name: value.get_secret_value() for name, value in values if isinstance(value, SecretStr)}

    @property
    def classifier_name(self) -> str:
        """The fitted engine, which also flags the satire that a language model analyses."""
        return "builtin" if self.engine == "builtin" else "semantic"

    def now(self) -> datetime:
        return (self.fixed_now or datetime.now(UTC)).replace(microsecond=0)

    def redact(self, text: str) -> str:
        """Replace every API key in a text."""
        for key in self.keys.values():
            for spelling in {key, quote(key, safe=""), quote_plus(key)}:
                # A key of a few letters would match inside ordinary words.
                if len(key) >= 8:
                    text = text.replace(spelling, REDACTED)
                else:
                    text = re.sub(rf"(?<==){re.escape(spelling)}\b", REDACTED, text)
        return text

    @field_validator("lang", "engine", mode="before")
    @classmethod
    def _fold_case(cls, value: object) -> str:
        """A locale such as zh_CN names its language."""
        return str(value).lower().replace("_", "-").replace("built-in", "builtin").partition("-")[0]

    @field_validator("stats_file", "record", "config_path")
    @classmethod
    def _expand_home(cls, path: Path | None) -> Path | None:
        return path and Path(os.path.expanduser(path))  # noqa: PTH111 (Path.expanduser raises on an unknown user)

    @field_validator("webhook_url")
    @classmethod
    def _is_web_address(cls, url: SecretStr | None) -> SecretStr | None:
        if url and not re.match(r"https?://[\w.:\[\]-]+(/|$)", url.get_secret_value()):
            raise ValueError("expected an http or https URL")
        return url

    @field_validator("llm_extra", mode="before")
    @classmethod
    def _read_request_fields(cls, value: object) -> object:
        with suppress(ValueError, RecursionError):
            value = json.loads(value) if isinstance(value, str) else value
        if not isinstance(value, Mapping):
            raise ValueError('expected a JSON object, such as {"reasoning_effort": "low"}')
        if fixed := sorted(value.keys() & {"model", "messages", "stream"}):
            raise ValueError(f"the field {fixed[0]} cannot be changed")
        return value

    @field_validator("fixed_now", mode="before")
    @classmethod
    def _read_clock(cls, value: object) -> datetime:
        try:
            moment = value if isinstance(value, datetime) else datetime.fromisoformat(str(value))
        except ValueError:
            raise ValueError(f"{value!r} is not an ISO 8601 time, such as 2026-12-01T06:00:00Z") from None
        if not 2000 <= moment.year < 3000:
            raise ValueError(f"{value!r} is not in this millennium")
        return as_utc(moment).astimezone(UTC)

    @field_validator("fail_under", mode="before")
    @classmethod
    def _read_floors(cls, value: object) -> object:
        if isinstance(value, Mapping):
            return value
        floors: dict[str, float] = {}
        for part in str(value).lower().replace(" ", "").split(","):
            rubric, _, number = part.rpartition("=")
            try:
                floors[kind_named(rubric) or rubric] = float(number)
            except ValueError:
                raise ValueError(f"{value!r} is neither a number nor like reddit=95,satire=7.5") from None
        return floors

    @field_validator("plugins", mode="before")
    @classmethod
    def _split_names(cls, value: object) -> object:
        return value.replace(",", " ").split() if isinstance(value, str) else value

    @model_validator(mode="after")
    def _know_the_gated_rubrics(self) -> Self:
        if own := set(self.fail_under) - {_EVERY_RUBRIC, *KINDS}:
            names = [*KINDS, *(rubric.name for rubric in self.plugin.rubrics)]
            if unknown := sorted(own - set(names)):
                cause = f"there is no rubric {unknown[0]!r}; choose from {', '.join(names)}"
                raise ValueError(f"SATIRESCOUT_FAIL_UNDER: {cause}")
        return self

    @model_validator(mode="after")
    def _spare_the_recording(self) -> Self:
        if self.record and self.replay and self.record.resolve() == Path(self.replay).resolve():
            raise ValueError("SATIRESCOUT_RECORD would overwrite the file that SATIRESCOUT_REPLAY reads")
        return self
