"""The steps that every record passes, one a file. They suit any spider whose items have the records' shape."""

PIPELINES = {
    "satirescout.pipelines.validate.ValidatePipeline": 100,
    "satirescout.pipelines.filter.FilterPipeline": 200,
    "satirescout.pipelines.dedupe.DedupePipeline": 300,
    "satirescout.pipelines.deidentify.DeidentifyPipeline": 400,
    "satirescout.pipelines.flag.FlagPipeline": 500,
    "satirescout.pipelines.score.ScorePipeline": 600,
    "satirescout.pipelines.llm.LlmPipeline": 700,
    "satirescout.pipelines.grade.GradePipeline": 800,
}

__all__ = ["PIPELINES"]
