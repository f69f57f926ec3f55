"""Read the TOML config file, which holds a team's own sources and preferences."""

import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass, field
from importlib.resources import files
from pathlib import Path
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from satirescout.core.errors import UsageError, suggest
from satirescout.core.files import InputFileError, limits, read_text

T = TypeVar("T")

_TABLES = ("briefs", "plugins", "ranking", "sites", "themes")


@dataclass(frozen=True, slots=True)
class ConfigFile:
    """Each table is checked by the layer that uses it, against that layer's own model."""

    path: Path | None = None
    tables: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def read(cls, path: Path) -> "ConfigFile":
        try:
            tables = _respelled(tomllib.loads(read_text(path, limits.MAX_CONFIG_BYTES)))
        except InputFileError as problem:
            raise UsageError(f"the config file {problem}") from None
        except RecursionError:
            raise UsageError(f"the config file {path} is nested too deeply") from None
        except ValueError as error:
            raise UsageError(f"the config file {path} is not valid TOML: {error}") from None
        return cls(path, tables)

    def check_tables(self, plugin_spiders: Iterable[str]) -> None:
        """Refuse a mistyped table. Each spider may have one, and each bundled spider is a package of its name."""
        bundled = (each for each in files("satirescout").joinpath("spiders").iterdir() if each.is_dir())
        known = [*sorted(each.name for each in bundled if each.name[0] != "_"), *plugin_spiders, *_TABLES]
        for name in self.tables:
            if name not in map(table_name, known):
                raise UsageError(f"{self.path}: unknown table {name!r}: {suggest(name, known)}")

    def table(self, name: str, shape: type[T], default: T) -> T:
        if name not in self.tables:
            return default
        try:
            return TypeAdapter(shape).validate_python(self.tables[name])
        except ValidationError as error:
            problem = error.errors()[0]
            where = "".join(
                f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in problem["loc"]
            )
            cause = "there is no such key" if problem["type"] == "extra_forbidden" else problem["msg"]
            raise UsageError(f"{self.path}: {name}{where}: {cause.removeprefix('Value error, ')}") from None


def table_name(key: str) -> str:
    """Read `Min-Score` as `min_score`."""
    return re.sub("[ -]", "_", key.lower())


def _respelled(value: Any) -> Any:
    if isinstance(value, list):
        return [_respelled(each) for each in value]
    if not isinstance(value, dict):
        return value
    table = {}
    for key, each in value.items():
        name = table_name(key)
        if name in table:
            raise ValueError(f"{name!r} is there twice, in two spellings")
        table[name] = _respelled(each)
    return table
