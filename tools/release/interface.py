"""List the public interface: everything that a user's program can name, one line each."""

import inspect
from collections.abc import Iterator
from importlib import import_module
from typing import Any

from typer.main import get_command

from satirescout.board.app import create_app
from satirescout.cli import app
from satirescout.core.config import Config
from satirescout.library.library import Library
from satirescout.pipelines import PIPELINES
from satirescout.records.kinds import KINDS
from satirescout.records.schema import schema_of
from satirescout.spiders.arguments import SpiderArguments
from satirescout.spiders.column.arguments import ColumnArguments
from satirescout.spiders.lemmy.arguments import LemmyArguments
from satirescout.spiders.reddit.arguments import RedditArguments
from satirescout.spiders.satire.arguments import SatireArguments
from satirescout.spiders.stackexchange.arguments import StackExchangeArguments
from satirescout.spiders.stories.spider import StoriesArguments
from satirescout.spiders.trends.arguments import TrendsArguments

PUBLIC_MODULES = ("satirescout", "satirescout.records", "satirescout.rubrics", "satirescout.pipelines")
ARGUMENTS: dict[str, type[SpiderArguments]] = {
    "reddit": RedditArguments,
    "satire": SatireArguments,
    "trends": TrendsArguments,
    "stackexchange": StackExchangeArguments,
    "lemmy": LemmyArguments,
    "column": ColumnArguments,
    "stories": StoriesArguments,
}


def commands(group: Any = None, prefix: str = "") -> dict[str, Any]:
    """By the words that call each, such as `analyze satire`."""
    found: dict[str, Any] = {}
    parent: Any = group or get_command(app)
    for name, command in parent.commands.items():
        is_group = hasattr(command, "commands")
        found |= commands(command, f"{prefix}{name} ") if is_group else {prefix + name: command}
    return found


def flags_of(command: Any) -> set[str]:
    options = (each for each in command.params if each.param_type_name == "option")
    return {flag for option in options for flag in (*option.opts, *option.secondary_opts)}


def interface() -> set[str]:
    with Library() as library:
        routes = create_app(library, Config()).url_map.iter_rules()
    return {
        *(f"command {name} {flag}".strip() for name, c in commands().items() for flag in {"", *flags_of(c)}),
        *(f"argument {spider} {name}" for spider, model in ARGUMENTS.items() for name in model.model_fields),
        *(f"setting {name}" for name in Config.setting_names()),
        *(f"pipeline {path}" for path in PIPELINES),
        *(f"route {route.rule}" for route in routes),
        *_fields(),
        *_python_names(),
    }


def _fields() -> Iterator[str]:
    for kind in KINDS:
        schema = schema_of(kind)
        for shape in (schema, *schema["$defs"].values()):
            yield from (f"field {shape['title']}.{name}" for name in shape["properties"])


def _python_names() -> Iterator[str]:
    for module in map(import_module, PUBLIC_MODULES):
        for name in module.__all__:
            yield f"python {module.__name__}.{name}"
            if module.__name__ != "satirescout.records":  # Their parameters are the fields.
                yield from _parameters(f"{module.__name__}.{name}", getattr(module, name))


def _parameters(name: str, thing: Any) -> Iterator[str]:
    if not callable(thing):
        return
    for place, parameter in enumerate(inspect.signature(thing).parameters.values()):
        yield f"parameter {name} {'*' if parameter.kind is parameter.KEYWORD_ONLY else place} {parameter.name}"
    if inspect.isclass(thing):
        for member, value in vars(thing).items():
            if inspect.isfunction(value) and not member.startswith("_"):
                yield from _parameters(f"{name}.{member}", value)
