"""Fits `hook_strength` to the comment counts of r/AmItheAsshole posts."""

import math

import numpy as np
from scipy.stats import spearmanr

from satirescout.analysis.drama.hook import hook_strength
from satirescout.analysis.linear import Linear
from satirescout.analysis.model_cards import Figure
from training.artefacts import write_weights
from training.drama_stories import Example, examples, title_only
from training.labelled import fold_of, is_held_out
from training.word_models import Recipe, fit

# Chosen by four-fold cross-validation within the training rows.
_RECIPE = Recipe(penalty=4, title=0.6, measures=0.2)


def train() -> None:
    posts = [example for example in examples("aita") if not is_held_out(example.row["id"])]
    others = examples("top_2024") + examples("top_2013")
    stories = [example for example in others if example.row["body"]]
    write_weights(
        "hook",
        {
            "story": _calibrated(posts, stories),
            "title": _calibrated([title_only(e.row) for e in posts], [title_only(e.row) for e in others]),
        },
    )


def measure() -> dict[str, Figure]:
    held_out = [example for example in examples("aita") if is_held_out(example.row["id"])]
    comments = [example.row["num_comments"] for example in held_out]
    views = {
        "hook_spearman": ("later edits cut", held_out),
        "hook_title_spearman": ("title alone", [title_only(example.row) for example in held_out]),
    }
    return {
        name: Figure(
            value=round(spearmanr([hook_strength(e.features) for e in posts], comments).statistic, 3),
            dataset="stories/aita",
            rows=len(posts),
            method=f"Spearman of hook_strength with comment count on the held-out fifth, {view}",
        )
        for name, (view, posts) in views.items()
    }


def _calibrated(posts: list[Example], others: list[Example]) -> dict[str, object]:
    """The model, and the hundred steps that turn its output into a percentile."""

    def fitted_without(fold: int | None) -> Linear:
        kept = [example for example in posts if fold_of(example.row["id"]) != fold]
        return fit([e.features for e in kept], [math.log(e.row["num_comments"]) for e in kept], _RECIPE)

    model = fitted_without(None)
    # Outputs on a model's own training posts spread too widely to set the scale by.
    outputs = [model.apply(example.features) for example in others]
    for fold in sorted({fold_of(example.row["id"]) for example in posts}):
        blind = fitted_without(fold)
        outputs += [blind.apply(e.features) for e in posts if fold_of(e.row["id"]) == fold]
    steps = np.quantile(outputs, np.linspace(0.005, 0.995, 100))
    return {"model": model._asdict(), "steps": [round(float(step), 4) for step in steps]}
