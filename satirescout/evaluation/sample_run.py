"""Crawl the made-up sample through the real spiders and pipelines."""

import json
import tempfile
from collections.abc import Mapping
from pathlib import Path

from satirescout.core import sample
from satirescout.core.config import Config
from satirescout.core.errors import SatireScoutError
from satirescout.evaluation.output import Output
from satirescout.extensions.recorder import Recorder
from satirescout.extensions.run_grade import RunGrade
from satirescout.runner import Crawl, project_settings, run

_ARGUMENTS: dict[str, dict[str, str]] = {
    "reddit": {"subreddit": ",".join(sample.SUBREDDITS), "limit": "100", "comments": "3"},
    "satire": {},
    "trends": {},
}


def crawl_sample(settings: Mapping[str, object] | None = None) -> dict[str, Output]:
    """Crawl the sample, by rubric, ignoring the environment so that all get one result. Starts the reactor."""
    with tempfile.TemporaryDirectory() as folder:
        fixed = {
            **dict.fromkeys(Config.setting_names(), ""),
            "SATIRESCOUT_REPLAY": sample.NAME,
            "SATIRESCOUT_LIBRARY": "off",
            "SATIRESCOUT_CONFIG": "off",
            "SATIRESCOUT_RECORD": str(Path(folder, "sample.har")),
            "LOG_LEVEL": "WARNING",
        }
        feeds = {spider: Path(folder, f"{spider}.jsonl") for spider in _ARGUMENTS}
        crawls = [
            Crawl(spider, arguments, {"FEEDS": {feeds[spider].as_uri(): {"format": "jsonl"}}})
            for spider, arguments in _ARGUMENTS.items()
        ]
        outputs = {}
        for result in run(crawls, project_settings({**fixed, **(settings or {})})):
            grading, recorder = (
                result.crawler.get_extension(RunGrade),
                result.crawler.get_extension(Recorder),
            )
            if not (result.kept and result.grade and grading and recorder):
                raise SatireScoutError(f"the {result.spider} sample gave nothing: {result.sources[0].reason}")
            records = [json.loads(line) for line in feeds[result.spider].read_bytes().splitlines()]
            outputs[result.grade.rubric] = Output(
                result.grade.rubric, records, recorder.entries, grading.facts
            )
        return outputs
