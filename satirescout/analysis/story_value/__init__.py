"""How well a Reddit story would play on screen, judged without its votes."""

from satirescout.analysis.story_value.model import story_value

__all__ = ["story_value"]
