"""The fitted engines that judge an English headline."""

from functools import cache
from pathlib import Path

from satirescout.analysis.satire.classifiers.builtin import BuiltinClassifier
from satirescout.analysis.satire.classifiers.semantic import SemanticClassifier
from satirescout.analysis.satire.prediction import Classifier
from satirescout.core.errors import UsageError

__all__ = ["load_classifier"]

_builtin = cache(BuiltinClassifier)


@cache
def load_classifier(engine: str, model_folder: Path | None = None) -> Classifier:
    """`model_folder` holds the semantic engine's MiniLM; without it, the model comes from its hub."""
    if engine == "builtin":
        return _builtin()
    if engine == "semantic":
        return SemanticClassifier(_builtin(), model_folder)
    raise UsageError(f"no fitted satire engine is called {engine!r}; choose builtin or semantic")
