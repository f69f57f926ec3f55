"""List the item pipelines that every record passes, in order."""

# For satire alone, and the one step that needs a reactor.
LLM_STEP = "satirescout.pipelines.llm.LlmPipeline"

PIPELINES = {
    "satirescout.pipelines.validate.ValidatePipeline": 100,
    "satirescout.pipelines.filter.FilterPipeline": 200,
    "satirescout.pipelines.dedupe.DedupePipeline": 300,
    "satirescout.pipelines.deidentify.DeidentifyPipeline": 400,
    "satirescout.pipelines.flag.FlagPipeline": 500,
    "satirescout.pipelines.score.ScorePipeline": 600,
    LLM_STEP: 700,
    "satirescout.pipelines.grade.GradePipeline": 800,
    # After any number that a project would give its own pipelines.
    "satirescout.pipelines.extra.ExtraPipeline": 100_000,
}

__all__ = ["PIPELINES"]
