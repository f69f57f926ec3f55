"""Made-up posts and pieces, put through the real pipelines into a real library."""

import random

from scrapy.utils.misc import load_object

from satirescout.core.config import Config
from satirescout.library.rows import row_of
from satirescout.library.rules import rules_version
from satirescout.pipelines.base import PipelineContext
from satirescout.sources.reddit.rows import post_from_row
from tests.support.scenes import NOW, hours_ago
from tools.standin.reddit import post_row

CONFIG = Config(fixed_now=NOW, engine="builtin")
_OWNERS = str.split("the a my her our his their your")
_NOUNS = str.split(
    "sister landlord cake garden wedding loan key dinner ladder piano cousin boss ticket fence holiday recipe"
)
_VERBS = str.split("told asked took found paid refused moved kept lost borrowed painted invited")
_CLAUSE = (_OWNERS, _NOUNS, _VERBS, _OWNERS, _NOUNS, str.split("and but so because when while"))
STEPS = ("deidentify.DeidentifyPipeline", "flag.FlagPipeline", "score.ScorePipeline", "grade.GradePipeline")


def tale(seed, edit_every=None):
    """Make 200 words that mean nothing but are in English order, since shuffled ones are never listed."""
    words = list(map(random.Random(seed).choice, (_CLAUSE * 34)[:200]))
    if edit_every:
        words[::edit_every] = ["anyway"] * len(words[::edit_every])
    return " ".join(words) + "."


def post(post_id, hours=50, subreddit="AmItheAsshole", **fields):
    row = post_row(post_id, hours_ago(hours), subreddit, **{"selftext": tale(post_id), **fields})
    return post_from_row(row, "file", NOW)


def store(library, *records, config=CONFIG):
    context = PipelineContext(
        config, count=lambda name, count: None, pseudonym_key=library.kv.pseudonym_key()
    )
    for step in STEPS:
        records = list(map(load_object(f"satirescout.pipelines.{step}")(context).process_item, records))
    library.records.save([row_of(record, "run", rules=rules_version(config)) for record in records])
