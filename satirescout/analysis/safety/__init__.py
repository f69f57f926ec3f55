"""Flag stories that a person should read before anyone plays them for entertainment."""

from satirescout.analysis.safety.assessment import assess_post, assess_safety
from satirescout.analysis.safety.semantic import read_for_holds

__all__ = ["assess_post", "assess_safety", "read_for_holds"]
