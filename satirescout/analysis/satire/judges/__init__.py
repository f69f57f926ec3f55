"""The fitted engines that judge an English headline."""

from functools import cache
from pathlib import Path

from satirescout.analysis.satire.judgement import Judge
from satirescout.analysis.satire.judges.builtin import BuiltinJudge
from satirescout.analysis.satire.judges.semantic import SemanticJudge
from satirescout.errors import UsageError

__all__ = ["load_judge"]

_builtin = cache(BuiltinJudge)


@cache
def load_judge(engine: str, model_folder: Path | None = None) -> Judge:
    """`model_folder` holds the semantic engine's MiniLM; without it, the model comes from its hub."""
    if engine == "builtin":
        return _builtin()
    if engine == "semantic":
        return SemanticJudge(_builtin(), model_folder)
    raise UsageError(f"no fitted satire engine is called {engine!r}; choose builtin or semantic")
