"""Estimate story value: how well a story would play on screen, without its votes."""

from satirescout.analysis.story_value.model import story_value

__all__ = ["story_value"]
