"""Define the trend rubric's weights, points and letters. A part with no check is judged on the run alone."""

from satirescout.rubrics.model import Dimension, Part, Rubric
from satirescout.rubrics.trend.ranking import check_direction, check_rank
from satirescout.rubrics.trend.report import REPORT_POINTS
from satirescout.rubrics.trend.resilience import check_fallbacks
from satirescout.rubrics.trend.row import Row
from satirescout.rubrics.trend.run import TrendRun
from satirescout.rubrics.trend.sources import check_origin
from satirescout.rubrics.trend.structure import check_shape
from satirescout.rubrics.trend.themes import check_hashtags, check_name, check_tropes

TREND: Rubric[Row] = Rubric(
    name="trend",
    target=95,
    letters=(("S", 95), ("A", 85), ("B", 70), ("C", 50), ("D", 0)),
    factor=10,
    view=Row,
    run_checks=TrendRun,
    dimensions=(
        Dimension("sources", 0.20, (Part("origin", 10, check_origin, least=1),)),
        Dimension(
            "themes",
            0.20,
            (
                Part("names", 3, check_name, least=1),
                Part("hashtags", 3, check_hashtags, least=1),
                Part("tropes", 4, check_tropes, pooled=True),
            ),
        ),
        Dimension("structure", 0.20, (Part("shape", 10, check_shape, least=1),)),
        Dimension(
            "ranking",
            0.15,
            (Part("rank", 7, check_rank, least=1), Part("direction", 3, check_direction, least=1)),
        ),
        Dimension("report", 0.15, tuple(Part(name, points) for name, points in REPORT_POINTS.items())),
        Dimension("resilience", 0.10, (Part("fallbacks", 10, check_fallbacks, least=1),)),
    ),
    checklist=(
        "`source_url` opens the trend that `name` names",
        "`views_or_posts` and `growth_7d` match what the platform showed at `crawl_time`",
        "Each of `themes` is the story trope, and not just its word",
        "The report is easy to read, and its takeaways follow from its rows",
    ),
)
