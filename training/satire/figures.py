"""Measure a satire engine on held-out rows, through the product's own code."""

from collections import Counter
from collections.abc import Iterable
from statistics import fmean
from typing import Any

from scipy.stats import spearmanr
from sklearn.metrics import balanced_accuracy_score

from satirescout.analysis.model_cards import Figure
from satirescout.analysis.satire.classifiers.classifier import Classifier
from satirescout.analysis.satire.engine import Subject, describe, flag_piece
from satirescout.analysis.satire.notes.targets import GROUPS, choose_target
from satirescout.analysis.satire.prediction import Excerpt, Prediction
from satirescout.rubrics.satire.points import (
    MISTAKEN_POINTS,
    absurdity_points,
    adaptation_points,
    grades_apart,
    score_gap,
)
from training.labelled import Row, rows
from training.satire.headlines import DETECTION_SETS, Headline, unedited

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


def detection_figures(classifier: Classifier) -> dict[str, Figure]:
    figures = {}
    for name in (*DETECTION_SETS, "uk_outlets"):
        dev = rows(f"satire/{name}.dev.jsonl.gz")
        found = [each.ratings.satire_probability >= 0.5 for each in _predicted(classifier, dev)]
        accuracy = balanced_accuracy_score([row["satire"] for row in dev], found)
        method = "balanced accuracy of satire_probability >= 0.5 against the publisher"
        figures[f"detection_{name}"] = _figure(accuracy, f"satire/{name}.dev", len(dev), method)
    return figures


def unfun_figures(classifier: Classifier) -> dict[str, Figure]:
    dataset = "satire/unfun.dev"
    dev = unedited("dev")
    scores = [each.absurdity_score for each in _analysed(classifier, dev, _predicted(classifier, dev))]
    correlation = spearmanr(scores, [fmean(row["ratings"]) for row in dev]).statistic
    real = [score <= 3 for score, row in zip(scores, dev, strict=True) if row["kind"] == "real"]
    method = "Spearman correlation with how satirical players found unedited headlines, a proxy for absurdity"
    return {
        "absurdity_unfun_spearman": _figure(correlation, dataset, len(dev), method),
        "real_news_up_to_3": _figure(
            fmean(real), dataset, len(real), "share of real headlines scored 1 to 3"
        ),
    }


def editorial_figures(classifier: Classifier) -> dict[str, Figure]:
    dataset = "editorial/satire.dev"
    dev = rows(f"{dataset}.jsonl")
    predictions = _predicted(classifier, dev)
    values = agreement(_analysed(classifier, dev, predictions), dev)
    on_site = agreement(_analysed(classifier, dev, predictions, on_satire_site=True), dev)
    values["absurdity_points_site_known"] = on_site["absurdity_points"]
    figures = {
        name: _figure(values[name], dataset, len(dev), f"{method}; agreement with a model, not people")
        for name, method in _METHODS.items()
    }
    for name, sensitive in (("sensitive_recall", True), ("sensitive_false_alarms", False)):
        flagged = [
            flag_piece(row["text"], None, prediction).needs_review
            for row, prediction in zip(dev, predictions, strict=True)
            if row["sensitive"] == sensitive
        ]
        method = f"share flagged, of headlines model-labelled as {'' if sensitive else 'not '}sensitive"
        figures[name] = _figure(fmean(flagged), dataset, len(flagged), method)
    return figures


def staging_figures(classifier: Classifier, held_out: list[Headline]) -> dict[str, Figure]:
    """Measure what the notes state. No dev set has these labels, so the rows are those that calibrate."""
    jokes = [
        each for each in held_out if each.label.get("setting", "none") != "none" and "lead" in each.label
    ]
    right: dict[str, list[bool]] = {name: [] for name in ("device", "target", "setting", "cast", "lead")}
    for joke, prediction in zip(
        jokes, classifier.predict_all([Excerpt(joke.text) for joke in jokes]), strict=True
    ):
        staging, label = prediction.staging, joke.label
        target = choose_target(staging.targets)
        lead = joke.text.split()[slice(*label["lead"])] if label["lead"] else []
        for name, stated, is_right in (
            ("device", staging.device, staging.device in label["absurd_elements"]),
            ("target", target, label["target"] in GROUPS.get(target or "", (target,))),
            ("setting", staging.setting, staging.setting == label["setting"]),
            ("cast", staging.cast, str(staging.cast) == label["cast"]),
            ("lead", staging.lead, not set(lead).isdisjoint((staging.lead or "").split())),
        ):
            right[name] += [is_right] if stated else []
    dataset, figures = "training/labels/satire.tsv, calibration rows with a scene", {}
    for name, hits in right.items():
        figures[f"{name}_stated"] = _figure(
            len(hits) / len(jokes), dataset, len(jokes), f"share with a {name} stated"
        )
        if hits:
            method = "share of those that agree with the label; agreement with a model, not people"
            figures[f"{name}_right"] = _figure(fmean(hits), dataset, len(hits), method)
    return figures


def agreement(analyses: list[Any], labels: list[Row]) -> dict[str, float]:
    pairs = list(zip(analyses, labels, strict=True))
    scores = [(ours.absurdity_score, label["absurdity_score"]) for ours, label in pairs]
    values = [(ours.adaptation_value, label["adaptation_value"]) for ours, label in pairs]
    return {
        "absurdity_spearman": float(spearmanr(scores).statistic),
        "absurdity_within_1_5": fmean(score_gap(*pair) <= 1.5 for pair in scores),
        "absurdity_points": fmean(
            absurdity_points(
                ours.absurdity_score, ours.absurd_elements, label["absurdity_score"], label["absurd_elements"]
            )
            if ours.is_satire
            else MISTAKEN_POINTS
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


def _predicted(classifier: Classifier, dev: list[Row]) -> list[Prediction]:
    return classifier.predict_all([Subject(row["text"]).excerpt for row in dev])


def _analysed(
    classifier: Classifier, dev: list[Row], predictions: list[Prediction], *, on_satire_site: bool = False
) -> list[Any]:
    """Analyse rows that are known to be English, as the product does."""
    return [
        describe(
            Subject(row["text"], declared_language="en", on_satire_site=on_satire_site),
            prediction,
            classifier.name,
        )
        for row, prediction in zip(dev, predictions, strict=True)
    ]


def _micro_f1(pairs: Iterable[tuple[set[str], set[str]]]) -> float:
    counts = [(len(ours & theirs), len(ours) + len(theirs)) for ours, theirs in pairs]
    return 2 * sum(shared for shared, _ in counts) / sum(named for _, named in counts)


def _figure(value: float, dataset: str, count: int, method: str) -> Figure:
    return Figure(value=round(float(value), 3), dataset=dataset, rows=count, method=method)
