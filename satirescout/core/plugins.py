"""Define the plug-in interface, and load plug-ins from entry points, settings and the config file."""

import re
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib.metadata import entry_points
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from satirescout.core.errors import UsageError

if TYPE_CHECKING:
    from satirescout.records.story import Story

ENTRY_POINT_GROUP = "satirescout.plugins"
WHERE_TO_NAME = "If it is your own, name its plug-in in the config file's [plugins] table"
_NAME = re.compile(r"[a-z][a-z0-9_]*")


def _require_name(name: str, what: str) -> None:
    if not _NAME.fullmatch(name):
        raise ValueError(f"the name of a {what} is lower-case letters, digits and _, not {name!r}")


@dataclass(frozen=True, slots=True)
class Check:
    """One dimension of a team's rubric.

    `test` takes a record as exported JSON. It returns the share of the points earned, from 0 to 1 (or a bool),
    or None when the record cannot be judged.
    """

    name: str
    test: Callable[[Mapping[str, Any]], float | None]
    weight: float = 1
    message: str | None = None
    """The finding for a record that loses points."""

    def __post_init__(self) -> None:
        _require_name(self.name, "check")
        if not self.weight > 0:
            raise ValueError(f"the weight of the check {self.name} must be above 0")


@dataclass(frozen=True, slots=True)
class Rubric:
    """A team's own rubric, from 0 to 100: the weighted mean of its checks over the records of these kinds."""

    name: str
    checks: Sequence[Check]
    target: float = 95
    kinds: Sequence[str] = ("story", "reddit")

    def __post_init__(self) -> None:
        _require_name(self.name, "rubric")
        if not self.checks or len({check.name for check in self.checks}) < len(self.checks):
            raise ValueError(f"the rubric {self.name} needs at least one check, each with its own name")


@dataclass(frozen=True, slots=True)
class RankingPart:
    """One more part of the shortlist's score. `score` returns 0 to 1, or None where the part does not apply."""

    name: str
    score: Callable[["Story"], float | None]
    weight: float = 0.1
    """The built-in parts weigh 1 together."""

    def __post_init__(self) -> None:
        if not self.weight > 0:
            raise ValueError(f"the weight of the ranking part {self.name} must be above 0")


@dataclass(frozen=True, slots=True)
class Plugin:
    """What a package or a team adds to SatireScout."""

    spiders: Sequence[type[Any]] = ()
    """Scrapy spider classes, for `crawl`, `scout` and `doctor`."""
    pipelines: Mapping[type[Any] | str, int] = field(default_factory=dict)
    """As in ITEM_PIPELINES. They are given every story, and no trend."""
    rubrics: Sequence[Rubric] = ()
    ranking: Sequence[RankingPart] = ()


def load_plugins(names: Sequence[str], folder: Path | None) -> Plugin:
    """Join the installed plug-ins and the named ones, which may also be imported from `folder`."""
    if names and folder and str(folder) not in sys.path:
        sys.path.append(str(folder))
    installed = [entry.value for entry in entry_points(group=ENTRY_POINT_GROUP)]
    plugins = list({id(plugin): plugin for plugin in map(_load, [*installed, *names])}.values())
    joined = Plugin(
        spiders=[spider for plugin in plugins for spider in plugin.spiders],
        pipelines={path: order for plugin in plugins for path, order in plugin.pipelines.items()},
        rubrics=[rubric for plugin in plugins for rubric in plugin.rubrics],
        ranking=[part for plugin in plugins for part in plugin.ranking],
    )
    for what, parts in (("spider", joined.spiders), ("rubric", joined.rubrics)):
        taken = [getattr(part, "name", None) for part in parts]
        if not all(taken) or len(set(taken)) < len(taken):
            raise UsageError(f"each plug-in {what} needs a name of its own, and these have {taken}")
    return joined


def _load(name: str) -> Plugin:
    try:
        plugin = resolve_name(name)
    except Exception as error:
        raise UsageError(f"the plug-in {name} cannot be loaded: {type(error).__name__}: {error}") from None
    if not isinstance(plugin, Plugin):
        raise UsageError(f"{name} is not a satirescout.Plugin; name one as in myproject.scouting:plugin")
    return plugin
