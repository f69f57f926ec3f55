"""The TOML file in which a team keeps its own sources and preferences."""

import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from satirescout.errors import UsageError
from satirescout.files import FileProblem, read_text
from satirescout.spelling import suggest

T = TypeVar("T")

TABLES = ("reddit", "satire", "trends", "ranking", "sites", "themes")


@dataclass(frozen=True, slots=True)
class TeamFile:
    """Each table is checked by the layer that uses it, against that layer's own model."""

    path: Path | None = None
    tables: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def read(cls, path: Path) -> "TeamFile":
        try:
            tables = tomllib.loads(read_text(path))
        except FileProblem as problem:
            raise UsageError(f"the config file {problem}") from None
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            raise UsageError(f"the config file {path} is not valid TOML: {error}") from None
        tables = {name.lower(): table for name, table in tables.items()}
        for name in tables:
            if name not in TABLES:
                raise UsageError(f"{path}: unknown table {name!r}: {suggest(name, TABLES)}")
        return cls(path, tables)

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
