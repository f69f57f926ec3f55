"""The TOML file in which a team keeps its own sources and preferences."""

import re
import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from satirescout.core.errors import UsageError, suggest
from satirescout.core.files import InputFileError, limits, read_text
from satirescout.core.files.documents import without_remarks

T = TypeVar("T")

TABLES = ("reddit", "satire", "trends", "ranking", "sites", "themes")

_ERROR_LINE = re.compile(r"\(at line (\d+)")
# What a word processor, a Chinese keyboard or a habit from elsewhere leaves on the line that failed.
_HINTS = (
    (re.compile("[“”„‘’＂]"), 'use straight quotes ("), not curly ones'),
    (re.compile("[\xa0\u3000]"), "retype its spaces, as one is a no-break or full-width space"),
    (re.compile("[，＝［］【】]"), "use plain , = [ ] and not full-width ones"),
    (re.compile(r'"[^"]*\\'), "put a path with backslashes in single quotes"),
    (re.compile(r"=\s*(?:True|False|TRUE|FALSE)\b"), "write true and false in lower case"),
    (re.compile(r"=\s*\d+,\d"), "write a number with . for decimals, and no thousands mark"),
    (re.compile(r"=\s*\[?\s*(?:[A-Za-z]|\d+[-/A-Za-z])"), "put quotes around text and dates"),
)
# tomllib takes time and memory in the square of a dotted key's parts.
_ENDLESS_KEY = re.compile(r"(?:\.[ \t]*+(?:[\w-]++|\"(?:[^\"\\\n]|\\.)*+\"|'[^'\n]*+')[ \t]*+){50}")


@dataclass(frozen=True, slots=True)
class ConfigFile:
    """Each table is checked by the layer that uses it, against that layer's own model."""

    path: Path | None = None
    tables: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def read(cls, path: Path) -> "ConfigFile":
        try:
            tables = _parse(without_remarks(read_text(path, limits.MAX_CONFIG_BYTES)))
        except InputFileError as problem:
            raise UsageError(f"the config file {problem}") from None
        except ValueError as error:
            raise UsageError(f"the config file {path} is not valid TOML: {error}") from None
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


def _parse(text: str) -> dict[str, Any]:
    try:
        if _ENDLESS_KEY.search(text):
            raise RecursionError
        return dict(_respelled(tomllib.loads(text)))
    except RecursionError:
        raise ValueError("it is nested too deeply") from None
    except tomllib.TOMLDecodeError as error:
        at = _ERROR_LINE.search(str(error))
        line = text.split("\n")[int(at[1]) - 1 if at else -1][:500]
        hint = next((f": {hint}" for sign, hint in _HINTS if sign.search(line)), "")
        raise ValueError(f"{error}{hint}") from None
    except ValueError as error:
        raise ValueError(str(error).partition("; use sys.")[0]) from None


def _respelled(value: Any) -> Any:
    """`Min-Score` is `min_score`."""
    if isinstance(value, list):
        return [_respelled(each) for each in value]
    if not isinstance(value, dict):
        return value
    table = {}
    for key, each in value.items():
        name = re.sub("[ -]", "_", key.lower())
        if name in table:
            raise ValueError(f"{name!r} is there twice, in two spellings")
        table[name] = _respelled(each)
    return table
