"""Fits story value by ridge regression, and cross-validates the whole shortlist score that uses it."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from scipy.stats import spearmanr
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import Ridge

from satirescout.analysis import ranking
from satirescout.analysis.drama import score_drama
from satirescout.analysis.linear import Features, Linear
from satirescout.analysis.model_cards import Figure
from satirescout.analysis.story_value.features import features_of
from satirescout.analysis.story_value.model import rate
from satirescout.records import RedditPost
from training.artefacts import write_card, write_weights
from training.labelled import Row, fold_of, rows

SETS = ("aita", "top_2024", "top_2013", "fresh_2022")
PARTS = ["models/story_value.json.gz"]
CREDIT = (
    "Fitted on Reddit posts collected by albechen/aita-nlp-classification (MIT), "
    "umbrae/reddit-top-2.5-million (PDDL 1.0), patjiang/trendrpy and jlfud/4300-Flask-React-Template "
    "(no licence stated). The values are model-labelled: figures measure agreement with a language model."
)
FOLDS = 10
# How freely each family of weights may grow under the one ridge penalty.
FREEDOM = {"title": 0.32, "words": 0.77, "measures": 0.17, "labeller": 1.0}
FEWEST_USES = 5


class Example(NamedTuple):
    row: Row
    post: RedditPost
    features: Features
    value: float
    is_editorial: bool


def post_of(row: Row) -> RedditPost:
    """Every post gets the same votes, so that they cannot sway the ranking."""
    post = RedditPost.model_validate(
        {
            "post_id": row["id"],
            "source": {
                "subreddit": row["subreddit"],
                "source_url": f"https://www.reddit.com/comments/{row['id']}/",
                "crawl_time": "2026-01-01T00:00:00Z",
            },
            "content": {"title": row["title"], "selftext": row["body"]},
            "engagement": {"score": 1000, "num_comments": 200, "upvote_ratio": 0.95},
        }
    )
    post.drama = score_drama(post)
    return post


def examples() -> list[Example]:
    stories = {row["id"]: row for name in SETS for row in rows(f"stories/{name}.jsonl.gz")}
    editorial = {label["id"]: label["value"] for label in rows("editorial/stories.jsonl")}
    lines = (Path(__file__).parent / "labels" / "story_value.tsv").read_text(encoding="utf-8").splitlines()
    own = dict(line.split("\t") for line in lines if not line.startswith("#"))
    found = []
    for key, value in sorted((own | editorial).items()):
        post = post_of(stories[key])
        found.append(Example(stories[key], post, features_of(post), float(value), key in editorial))
    return found


def fit(known: Sequence[Example]) -> Linear:
    columns = [_columns(example) for example in known]
    uses = Counter(name for named in columns for name in named)
    vectorizer = DictVectorizer()
    matrix = vectorizer.fit_transform(
        [{name: size for name, size in named.items() if uses[name] >= FEWEST_USES} for named in columns]
    )
    ridge = Ridge(1.0, solver="lsqr", tol=1e-10).fit(matrix, [example.value for example in known])
    weights: dict[str, dict[str, float]] = {family: {} for family in FREEDOM}
    for column, coefficient in zip(vectorizer.feature_names_, ridge.coef_, strict=True):
        family, name = column.split(":", 1)
        if weight := round(float(coefficient) * FREEDOM[family], 3):
            weights[family][name] = weight
    return Linear(round(float(ridge.intercept_), 3), weights["title"], weights["words"], weights["measures"])


def _columns(example: Example) -> dict[str, float]:
    features = example.features
    families = {
        "title": dict.fromkeys(features.title, features.title_scale()),
        "words": dict.fromkeys(features.body, features.body_scale()),
        "measures": features.measures,
        # Takes up the difference in strictness between the two label sets, and is not shipped.
        "labeller": {} if example.is_editorial else {"own": 1.0},
    }
    return {
        f"{family}:{name}": size * FREEDOM[family]
        for family, sizes in families.items()
        for name, size in sizes.items()
    }


def cross_validate(known: Sequence[Example]) -> list[tuple[Example, float]]:
    """Each editorial row, with its value by a model that has not seen it."""
    rated = []
    for fold in range(FOLDS):
        held = {e.post.post_id: e for e in known if e.is_editorial and fold_of(e.post.post_id, FOLDS) == fold}
        model = fit([example for example in known if example.post.post_id not in held])
        rated += [(example, rate(model, example.post)) for example in held.values()]
    return rated


def shortlist_score(post: RedditPost, value: float) -> float:
    parts = ranking.post_features(post)._replace(story_value=(value - 1) / 4)
    return ranking.score(parts, 1, False, ranking.Weights())


def measure(name: str, method: str, ranked: list[tuple[Example, float]]) -> dict[str, Figure]:
    best = sorted(ranked, key=lambda pair: -pair[1])[: len(ranked) // 10]
    subreddits = [example.row["subreddit"] for example, _ in ranked]
    within = [
        _spearman([pair for pair in ranked if pair[0].row["subreddit"] == subreddit]) * count
        for subreddit, count in Counter(subreddits).items()
    ]
    values = {
        "spearman": _spearman(ranked),
        "spearman_in_subreddit": sum(within) / len(ranked),
        "top_tenth_lift": _share_of_good(best) / _share_of_good(ranked),
    }
    dataset = "editorial/stories (model-labelled)"
    return {
        f"{name}_{figure}": Figure(value=round(value, 3), dataset=dataset, rows=len(ranked), method=method)
        for figure, value in values.items()
    }


def _spearman(ranked: list[tuple[Example, float]]) -> float:
    return float(spearmanr([example.value for example, _ in ranked], [rank for _, rank in ranked]).statistic)


def _share_of_good(ranked: list[tuple[Example, float]]) -> float:
    return fmean(example.value >= 4 for example, _ in ranked)


def main() -> None:
    known = examples()
    write_weights("story_value", fit(known)._asdict())
    rated = cross_validate(known)
    scored = [(example, shortlist_score(example.post, value)) for example, value in rated]
    voted = [(example, float(example.row["score"])) for example, _ in rated]
    figures = (
        measure("value", "story value alone; ten-fold cross-validation", rated)
        | measure("shortlist", "default weights, votes and dates equal; ten-fold cross-validation", scored)
        | measure("votes", "baseline: ranked by votes alone", voted)
    )
    write_card("story_value", PARTS, CREDIT, figures)


if __name__ == "__main__":
    main()
