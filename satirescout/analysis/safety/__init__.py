"""Flags stories that a person should read before anyone plays them for entertainment."""

from satirescout.analysis.safety.assessment import assess_post, assess_safety

__all__ = ["assess_post", "assess_safety"]
