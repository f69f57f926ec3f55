"""List the item pipelines that every record passes, in order."""

_READ_STEP, _LLM_STEP = "satirescout.pipelines.read.ReadPipeline", "satirescout.pipelines.llm.LlmPipeline"
# These need a reactor. Without the first, the flag step runs the models itself; the second is for satire alone.
ASYNC_STEPS = (_READ_STEP, _LLM_STEP)

PIPELINES = {
    "satirescout.pipelines.validate.ValidatePipeline": 100,
    "satirescout.pipelines.filter.FilterPipeline": 200,
    "satirescout.pipelines.dedupe.DedupePipeline": 300,
    "satirescout.pipelines.deidentify.DeidentifyPipeline": 400,
    _READ_STEP: 450,
    "satirescout.pipelines.flag.FlagPipeline": 500,
    "satirescout.pipelines.score.ScorePipeline": 600,
    _LLM_STEP: 700,
    "satirescout.pipelines.grade.GradePipeline": 800,
    # After any number that a project would give its own pipelines.
    "satirescout.pipelines.extra.ExtraPipeline": 100_000,
}

__all__ = ["PIPELINES"]
