"""Classify English headlines with the fitted engines."""

from functools import cache
from typing import TYPE_CHECKING

from satirescout.core.errors import UsageError

if TYPE_CHECKING:
    from satirescout.analysis.satire.classifiers.classifier import Classifier

__all__ = ["load_classifier"]


@cache
def load_classifier(engine: str) -> "Classifier":
    from satirescout.analysis.satire.classifiers.classifier import Classifier

    if engine not in ("builtin", "semantic"):
        raise UsageError(f"no fitted satire engine is called {engine!r}; choose builtin or semantic")
    return Classifier("builtin" if engine == "builtin" else "semantic")
