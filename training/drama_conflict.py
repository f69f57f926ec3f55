"""Fits and measures the choice of `conflict_type`."""

from collections import Counter
from collections.abc import Hashable, Sequence
from statistics import fmean, stdev

from satirescout.analysis.drama.conflict import conflict_type, is_betrayal
from satirescout.analysis.drama.hook import has_body
from satirescout.analysis.linear import Linear
from satirescout.analysis.model_cards import Figure
from training.artefacts import write_weights
from training.drama_stories import Example, disguised, examples, own_labels
from training.labelled import fold_of, is_held_out, rows
from training.word_models import Recipe, fit

# Chosen by ten-fold cross-validation on the labels in labels/betrayal.json.
_BETRAYAL = Recipe(penalty=3, title=0.6, measures=0.15)
_GENRE = Recipe(penalty=1, title=0.5, measures=0.1, fewest_uses=15)
_GENRE_OF = {
    "AmItheAsshole": "moral_dilemma",
    "relationship_advice": "trust_issue",
    "tifu": "self_sabotage",
    "pettyrevenge": "revenge",
    "ProRevenge": "revenge",
    "TalesFromRetail": "workplace_conflict",
}
_FOLDS = 10
_INNER_FOLDS = 5

Labelled = list[tuple[Example, bool]]


def train() -> None:
    stories = _disguised_stories(held_out=False)
    genres = [_GENRE_OF[example.row["subreddit"]] for example in stories]
    features = [example.features for example in stories]
    importance = _balancing(genres)
    models = {
        name: fit(features, [float(genre == name) for genre in genres], _GENRE, importance)._asdict()
        for name in sorted(set(genres))
    }
    betrayal = _betrayal_model(_relationship_posts(own_labels("betrayal")), _editorial_posts())
    write_weights("conflict", {"betrayal": betrayal._asdict(), "genres": models})


def measure() -> dict[str, Figure]:
    return {
        "betrayal_balanced_accuracy": _measure_betrayal(),
        "humor_balanced_accuracy": _measure_humor(),
        "open_balanced_accuracy": _measure_open(),
    }


def _measure_betrayal() -> Figure:
    own, editorial = _relationship_posts(own_labels("betrayal")), _editorial_posts()
    outcomes = []
    for fold in range(_FOLDS):
        model = _betrayal_model(own, [(e, y) for e, y in editorial if fold_of(e.row["id"], _FOLDS) != fold])
        outcomes += [
            (y, is_betrayal(model, e.features, e.evidence))
            for e, y in editorial
            if fold_of(e.row["id"], _FOLDS) == fold
        ]
    method = "ten-fold cross-validation on r/relationship_advice; model-labelled; cues written on other rows"
    return _balanced_accuracy(outcomes, "editorial/stories", method)


def _measure_humor() -> Figure:
    labels = own_labels("absurdist")
    outcomes = [
        (labels[e.row["id"]], conflict_type("funny", e.features, e.evidence, e.tags) == "absurdist")
        for e in examples("top_2024")
        if e.row["id"] in labels
    ]
    method = "r/funny titles, model-labelled without their pictures; cues written on other rows"
    return _balanced_accuracy(outcomes, "stories/top_2024", method)


def _measure_open() -> Figure:
    outcomes = []
    for example in _disguised_stories(held_out=True):
        found = conflict_type("hidden", example.features, example.evidence, example.tags)
        outcomes.append(
            (_GENRE_OF[example.row["subreddit"]], "trust_issue" if found == "betrayal" else found)
        )
    method = (
        "held-out fifth of the text posts, subreddit and its abbreviations hidden; five kinds of story, "
        "each taken from its subreddit; family_conflict and other always count as wrong"
    )
    return _balanced_accuracy(outcomes, "stories/aita, top_2024, top_2013", method)


def _disguised_stories(held_out: bool) -> list[Example]:
    return [
        disguised(example.row)
        for name in ("aita", "top_2024", "top_2013")
        for example in examples(name)
        if example.row["subreddit"] in _GENRE_OF
        and has_body(example.features)
        and is_held_out(example.row["id"]) == held_out
    ]


def _editorial_posts() -> Labelled:
    return _relationship_posts({row["id"]: row["betrayal"] for row in rows("editorial/stories.jsonl")})


def _relationship_posts(labels: dict[str, bool]) -> Labelled:
    return [
        (example, labels[example.row["id"]])
        for example in examples("top_2024", keep_edits=True) + examples("fresh_2022", keep_edits=True)
        if example.row["subreddit"] == "relationship_advice" and example.row["id"] in labels
    ]


def _betrayal_model(own: Labelled, editorial: Labelled) -> Linear:
    """The cues were written on `own`, where they look surer than they are, so `editorial` sets the cut."""
    scores: dict[bool, list[float]] = {True: [], False: []}
    for fold in range(_INNER_FOLDS):
        blind = _fit_betrayal(own + [post for at, post in enumerate(editorial) if at % _INNER_FOLDS != fold])
        for example, betrayed in editorial[fold::_INNER_FOLDS]:
            scores[betrayed].append(blind.apply(example.features))
    # The point that is equally many standard deviations from both classes.
    cut = fmean([fmean(side) for side in scores.values()], [1 / stdev(side) for side in scores.values()])
    model = _fit_betrayal(own + editorial)
    return model._replace(bias=round(model.bias - cut, 4))


def _fit_betrayal(posts: Labelled) -> Linear:
    targets = [1.0 if betrayed else -1.0 for _, betrayed in posts]
    return fit([example.features for example, _ in posts], targets, _BETRAYAL, _balancing(targets))


def _balancing(classes: Sequence[Hashable]) -> list[float]:
    """Row weights that give every class the same say."""
    sizes = Counter(classes)
    return [len(classes) / (len(sizes) * sizes[name]) for name in classes]


def _balanced_accuracy(outcomes: Sequence[tuple[Hashable, Hashable]], dataset: str, method: str) -> Figure:
    sizes = Counter(truth for truth, _ in outcomes)
    right = Counter(truth for truth, found in outcomes if truth == found)
    value = sum(right[name] / size for name, size in sizes.items()) / len(sizes)
    return Figure(value=round(value, 3), dataset=dataset, rows=len(outcomes), method=method)
