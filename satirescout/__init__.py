"""SatireScout finds, cleans, scores and grades story material for short drama."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from satirescout.addon import Addon
    from satirescout.core.plugins import Check, Plugin, RankingPart, Rubric
    from satirescout.records.story import Story
    from satirescout.records.story_item import StoryItem

__version__ = "0.2.0"
__all__ = ["Addon", "Check", "Plugin", "RankingPart", "Rubric", "Story", "StoryItem"]

_MODULES = {"Addon": "addon", "Story": "records.story", "StoryItem": "records.story_item"}


def __getattr__(name: str) -> object:
    """Import a public name on first use, so that `satirescout --help` loads neither Scrapy nor pydantic."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES.get(name, 'core.plugins')}"), name)
