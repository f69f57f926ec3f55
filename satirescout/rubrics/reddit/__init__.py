"""Define the Reddit rubric's weights, points and letters. A part with no check is judged on the run alone."""

from satirescout.rubrics.model import Dimension, Part, Rubric
from satirescout.rubrics.reddit.accuracy import check_fields, check_mapping
from satirescout.rubrics.reddit.cleaning import check_completeness, check_filters
from satirescout.rubrics.reddit.compliance import check_privacy, check_safety
from satirescout.rubrics.reddit.drama import check_conflict, check_score, check_tags
from satirescout.rubrics.reddit.post import Post
from satirescout.rubrics.reddit.run import RedditRun
from satirescout.rubrics.reddit.schema import check_defaults, check_names, check_structure

REDDIT: Rubric[Post] = Rubric(
    name="reddit",
    target=95,
    letters=(("excellent", 95), ("good", 85), ("pass", 70), ("fail", 0)),
    view=Post,
    run_checks=RedditRun,
    checklist=(
        "`drama.conflict_type` is the conflict that the story is really about",
        "`drama.drama_tags` and `drama.viral_elements` fit the story",
        "Nobody can be identified from the details that are left in the text",
        "No unflagged post is about suicide, self-harm or violence",
    ),
    dimensions=(
        Dimension(
            "accuracy",
            0.20,
            (
                Part("endpoints", 30),
                Part("fields", 40, check_fields, least=5),
                Part("mapping", 30, check_mapping, least=15),
            ),
        ),
        Dimension("politeness", 0.20, (Part("pace", 35), Part("headers", 30), Part("recovery", 35))),
        Dimension(
            "schema",
            0.15,
            (
                Part("structure", 40, check_structure, least=10),
                Part("names", 35, check_names, least=10),
                Part("defaults", 25, check_defaults, least=5),
            ),
        ),
        Dimension(
            "cleaning",
            0.15,
            (
                Part("filters", 35, check_filters, least=10),
                Part("dedupe", 30),
                Part("completeness", 35, check_completeness, least=10),
            ),
        ),
        Dimension(
            "drama",
            0.20,
            (
                Part("score", 40, check_score, least=15),
                Part("conflict", 35, check_conflict, least=10),
                Part("tags", 25, check_tags, least=5),
            ),
        ),
        Dimension(
            "compliance",
            0.10,
            (
                Part("platform", 40),
                Part("privacy", 30, check_privacy, least=30),
                Part("safety", 30, check_safety, least=10),
            ),
        ),
    ),
)
