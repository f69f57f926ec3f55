"""Measures a judge on the dev sets."""

from collections import Counter
from collections.abc import Iterable
from statistics import fmean

from scipy.stats import spearmanr
from sklearn.metrics import balanced_accuracy_score

from satirescout.analysis.model_cards import Figure
from satirescout.analysis.satire.prediction import Classifier, Prediction
from satirescout.rubrics.satire.points import (
    MISTAKEN_POINTS,
    absurdity_points,
    adaptation_points,
    grades_apart,
    score_gap,
)
from training.labelled import Row, rows
from training.satire_headlines import DETECTION_SETS, unedited

_METHODS = {
    "absurdity_spearman": "Spearman correlation with the reference score",
    "absurdity_within_1_5": "share within 1.5 of the reference score",
    "absurdity_points": "mean rubric points, with 1 where satire_probability is under 0.5",
    "absurdity_points_site_known": "mean rubric points, with the text rated as a joke, as on a satire site",
    "type_accuracy": "share with the reference type",
    "elements_f1": "micro-F1 over the seven elements",
    "adaptation_points": "mean rubric points: 10 for the reference value, 6 for one grade off, else 2",
    "adaptation_exact": "share with the reference value",
    "adaptation_within_one": "share within one grade of the reference value",
    "adaptation_chance": "share of the commonest reference value",
    "evergreen_accuracy": "share that agrees on evergreen",
}


def detection_figures(judge: Classifier) -> dict[str, Figure]:
    figures = {}
    for name in (*DETECTION_SETS, "uk_outlets"):
        dev = rows(f"satire/{name}.dev.jsonl.gz")
        found = [judge.judge(row["text"]).satire_probability >= 0.5 for row in dev]
        accuracy = balanced_accuracy_score([row["satire"] for row in dev], found)
        method = "balanced accuracy of satire_probability >= 0.5 against the publisher"
        figures[f"detection_{name}"] = _figure(accuracy, f"satire/{name}.dev", len(dev), method)
    return figures


def unfun_figures(judge: Classifier) -> dict[str, Figure]:
    dataset = "satire/unfun.dev"
    dev = unedited("dev")
    scores = [judge.judge(row["text"]).absurdity_score for row in dev]
    correlation = spearmanr(scores, [fmean(row["ratings"]) for row in dev]).statistic
    real = [score <= 3 for score, row in zip(scores, dev, strict=True) if row["kind"] == "real"]
    method = "Spearman correlation with how satirical players found unedited headlines, a proxy for absurdity"
    return {
        "absurdity_unfun_spearman": _figure(correlation, dataset, len(dev), method),
        "real_news_up_to_3": _figure(
            fmean(real), dataset, len(real), "share of real headlines scored 1 to 3"
        ),
    }


def editorial_figures(judge: Classifier) -> dict[str, Figure]:
    dataset = "editorial/satire.dev"
    dev = rows(f"{dataset}.jsonl")
    figures = agreement([judge.judge(row["text"]) for row in dev], dev)
    figures["absurdity_points_site_known"] = fmean(
        _absurdity_points(judge.judge(row["text"], known_joke=True), row) for row in dev
    )
    return {
        name: _figure(figures[name], dataset, len(dev), f"{method}; agreement with a model, not people")
        for name, method in _METHODS.items()
    }


def agreement(predictions: list[Prediction], labels: list[Row]) -> dict[str, float]:
    pairs = list(zip(predictions, labels, strict=True))
    scores = [(ours.absurdity_score, label["absurdity_score"]) for ours, label in pairs]
    values = [(ours.adaptation_value, label["adaptation_value"]) for ours, label in pairs]
    return {
        "absurdity_spearman": float(spearmanr(scores).statistic),
        "absurdity_within_1_5": fmean(score_gap(*pair) <= 1.5 for pair in scores),
        "absurdity_points": fmean(
            _absurdity_points(ours, label) if ours.satire_probability >= 0.5 else MISTAKEN_POINTS
            for ours, label in pairs
        ),
        "type_accuracy": fmean(ours.satire_type == label["satire_type"] for ours, label in pairs),
        "elements_f1": _micro_f1(
            (set(ours.absurd_elements), set(label["absurd_elements"])) for ours, label in pairs
        ),
        "adaptation_points": fmean(adaptation_points(*pair) for pair in values),
        "adaptation_exact": fmean(grades_apart(*pair) == 0 for pair in values),
        "adaptation_within_one": fmean(grades_apart(*pair) <= 1 for pair in values),
        "adaptation_chance": max(Counter(value for _, value in values).values()) / len(values),
        "evergreen_accuracy": fmean(ours.evergreen == label["evergreen"] for ours, label in pairs),
    }


def _absurdity_points(ours: Prediction, label: Row) -> float:
    return absurdity_points(
        ours.absurdity_score, ours.absurd_elements, label["absurdity_score"], label["absurd_elements"]
    )


def _micro_f1(pairs: Iterable[tuple[set[str], set[str]]]) -> float:
    counts = [(len(ours & theirs), len(ours) + len(theirs)) for ours, theirs in pairs]
    return 2 * sum(shared for shared, _ in counts) / sum(named for _, named in counts)


def _figure(value: float, dataset: str, count: int, method: str) -> Figure:
    return Figure(value=round(float(value), 3), dataset=dataset, rows=count, method=method)
