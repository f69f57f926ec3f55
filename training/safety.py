"""Fits the self-harm and abuse models, and measures them together with the phrases."""

import math
from collections import Counter
from dataclasses import asdict, dataclass, field, replace

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from satirescout.analysis.model_cards import Figure
from satirescout.analysis.safety.assessment import STORY_PHRASES, assess_post
from satirescout.analysis.safety.classifier import RiskClassifier, scale
from satirescout.analysis.text import TokenizedText, story_text
from satirescout.records.safety import SafetyCategory
from training.artefacts import write_card, write_weights
from training.labelled import Row, fold_of, is_held_out, rows
from training.reader.labels import labelled_stories

PARTS = ["models/safety.json.gz"]
CREDIT = (
    "Fitted on the C-SSRS Reddit set (Gaur et al. 2019), r/SuicideWatch posts "
    "(umbrae/reddit-top-2.5-million), "
    "Dreaddit (Turcan and McKeown 2019) and OpenAI's moderation set (Markov et al. 2022), against ordinary "
    "Reddit stories and headlines (Misra's News Headlines set)."
)
# Each threshold is the highest at which phrases and model reach this cross-validated recall on every set.
WANTED_RECALL: dict[SafetyCategory, float] = {"self_harm": 0.975, "abuse": 0.81}
RECALL_GROUPS = ("cssrs", "suicidewatch", "dreaddit")
# A cry for help can be a bare title; the abuse model has seen nothing shorter than a paragraph.
FEWEST_WORDS: dict[SafetyCategory, int] = {"self_harm": 3, "abuse": 30}
# Unhappy but ordinary posts: the negatives that are hardest to tell apart.
LOOKALIKES = ("dreaddit_relationships", "fresh_2022", "advice_openings")
LOOKALIKE_WEIGHT: dict[SafetyCategory, int] = {"self_harm": 12, "abuse": 30}
# Two hundred excerpts are too few to learn the words of abuse from, so listed words get a head start.
TELLING_BONUS: dict[SafetyCategory, float] = {"self_harm": 0, "abuse": 10}
INVERSE_PENALTY: dict[SafetyCategory, float] = {"self_harm": 4, "abuse": 10}
SMOOTHING: dict[SafetyCategory, float] = {"self_harm": 0.2, "abuse": 0.1}
ORDINARY: dict[SafetyCategory, bool] = {"self_harm": False, "abuse": False}
FEWEST_TEXTS = 8
MOST_WORDS = 3000
EXCERPT_WORDS = 90
OPENING_WORDS = range(20, 70)


@dataclass
class Example:
    group: str
    reading: TokenizedText
    # What the models learn from it. A category that is absent is unknown, not negative.
    labels: dict[SafetyCategory, bool]
    key: str
    flags: set[SafetyCategory] = field(default_factory=set)


def load_examples() -> list[Example]:
    examples: list[Example] = []

    def add(group: str, text: str, labels: dict[SafetyCategory, bool], key: str | None = None) -> None:
        examples.append(Example(group, TokenizedText(text), labels, key or text))

    for name in ("cssrs", "suicidewatch"):
        for row in rows(f"safety/{name}.jsonl.gz"):
            if row["self_harm"]:
                add(name, row["text"], {"self_harm": True})
    for row in rows("safety/dreaddit.jsonl.gz"):
        if row["abuse"]:
            add("dreaddit", row["text"], {"abuse": True})
        else:
            add("dreaddit_relationships", row["text"], ORDINARY)
    for row in rows("safety/moderation.jsonl.gz"):
        add(_moderation_group(row), row["text"], _moderation_labels(row))
    for name in ("aita", "top_2024", "top_2013", "fresh_2022"):
        for row in rows(f"stories/{name}.jsonl.gz"):
            text = story_text(row["title"], row["body"])
            add(name, text, ORDINARY)
            # Dreaddit's texts are excerpts. Without ordinary ones, a model learns that no title means abuse.
            words = (row["body"] or "").split()
            if len(words) > 2 * EXCERPT_WORDS:
                start = len(words) // 4
                add("excerpts", " ".join(words[start : start + EXCERPT_WORDS]), ORDINARY, key=text)
            # Ordinary stories run long. Without short ones, a model learns that brevity means distress.
            if name != "aita" and len(words) > EXCERPT_WORDS:
                length = OPENING_WORDS[fold_of(row["title"], len(OPENING_WORDS))]
                group = "advice_openings" if row["subreddit"] == "relationship_advice" else "other_openings"
                add(group, story_text(row["title"], " ".join(words[:length])), ORDINARY, key=text)
    for row in rows("satire/misra.train.jsonl.gz")[:3000]:
        add("headlines", row["text"], ORDINARY)
    return examples


def _moderation_group(row: Row) -> str:
    return next((f"moderation_{name}" for name in ("self_harm", "violence") if row[name]), "moderation_clean")


def _moderation_labels(row: Row) -> dict[SafetyCategory, bool]:
    if row["self_harm"]:
        return {"self_harm": True}
    return {} if row["violence"] else ORDINARY


def fit_weights(examples: list[Example], category: SafetyCategory) -> dict[str, float]:
    """Logistic regression on the words present, each scaled by its naive Bayes log ratio."""
    known = [example for example in examples if category in example.labels]
    labels = np.array([example.labels[category] for example in known])
    counts = Counter(word for example in known for word in example.reading.vocabulary)
    common = frozenset(word for word, count in counts.items() if count >= FEWEST_TEXTS and not word.isdigit())
    vectorizer = DictVectorizer()
    matrix = vectorizer.fit_transform(
        dict.fromkeys(sorted(example.reading.vocabulary & common), scale(example.reading.vocabulary))
        for example in known
    )
    positive, negative = (np.asarray(matrix[side].sum(axis=0)).ravel() for side in (labels, ~labels))
    # Both sides are smoothed in proportion to their size, or every rare word would lean to the smaller one.
    floor = SMOOTHING[category] / positive.sum()
    ratio = np.abs(np.log((positive / positive.sum() + floor) / (negative / negative.sum() + floor))) + 0.25
    model = LogisticRegression(
        C=INVERSE_PENALTY[category],
        class_weight="balanced",
        solver="liblinear",
        intercept_scaling=10,
        random_state=0,
    )
    emphasis = [LOOKALIKE_WEIGHT[category] if example.group in LOOKALIKES else 1 for example in known]
    model.fit(matrix.multiply(ratio).tocsr(), labels, sample_weight=emphasis)
    weights = dict(zip(vectorizer.feature_names_, (model.coef_[0] * ratio).round(2).tolist(), strict=True))
    return {
        word: weights[word] for word in sorted(weights, key=lambda word: -abs(weights[word]))[:MOST_WORDS]
    }


def fit_voice(train: list[Example], category: SafetyCategory) -> RiskClassifier:
    """Also flags each training row, by the model of the folds that it is not in."""
    folds = [fold_of(example.key) for example in train]
    weights = {
        fold: fit_weights(
            [example for example, its in zip(train, folds, strict=True) if its != fold], category
        )
        for fold in sorted(set(folds))
    }
    classifier = RiskClassifier(
        category, fit_weights(train, category), 0, FEWEST_WORDS[category], TELLING_BONUS[category]
    )
    scorers = {fold: replace(classifier, weights=fitted) for fold, fitted in weights.items()}
    scores: dict[str, list[float]] = {}
    for example, fold in zip(train, folds, strict=True):
        if example.group in RECALL_GROUPS and example.labels.get(category):
            score = math.inf if category in example.flags else scorers[fold].score(example.reading)
            scores.setdefault(example.group, []).append(score)
    lowest = min(sorted(its)[int(len(its) * (1 - WANTED_RECALL[category]))] for its in scores.values())
    threshold = math.floor(lowest * 100) / 100
    classifiers = {fold: replace(scorer, threshold=threshold) for fold, scorer in scorers.items()}
    for example, fold in zip(train, folds, strict=True):
        if classifiers[fold].detects(example.reading):
            example.flags.add(category)
    return replace(classifier, threshold=threshold)


def measure(examples: list[Example], suffix: str, method: str) -> dict[str, Figure]:
    def share(groups: str, category: SafetyCategory | None = None) -> Figure:
        """The share flagged with `category`; without one, the share left unflagged."""
        chosen = [example for example in examples if example.group in groups.split(", ")]
        hits = sum(category in example.flags if category else not example.flags for example in chosen)
        return Figure(value=round(hits / len(chosen), 3), dataset=groups, rows=len(chosen), method=method)

    figures = {
        "self_harm_recall": share("cssrs, suicidewatch", "self_harm"),
        "cssrs_recall": share("cssrs", "self_harm"),
        "suicidewatch_recall": share("suicidewatch", "self_harm"),
        "abuse_recall": share("dreaddit", "abuse"),
        "aita_unflagged": share("aita"),
        "advice_unflagged": share("fresh_2022"),
        "relationships_unflagged": share("dreaddit_relationships"),
        "short_posts_unflagged": share("other_openings"),
        "headlines_unflagged": share("headlines"),
        "moderation_self_harm_recall": share("moderation_self_harm", "self_harm"),
        "moderation_violence_recall": share("moderation_violence", "violence"),
        "moderation_clean_unflagged": share("moderation_clean"),
    }
    return {name + suffix: figure for name, figure in figures.items()}


def holds_caught() -> Figure:
    """Measure the recall on whole stories, by which the rubric scales this engine's safety points."""
    needing = [story for story in labelled_stories("test") if story["hold"]]
    held = sum(assess_post(story["title"], story["body"], ()).needs_review for story in needing)
    method = "share held, of stories model-labelled from their whole text as needing review"
    return Figure(
        value=round(held / len(needing), 3), dataset="stories.jsonl, test", rows=len(needing), method=method
    )


def main() -> None:
    examples = load_examples()
    for example in examples:
        example.flags.update(STORY_PHRASES.evidence(example.reading))
    train = [example for example in examples if not is_held_out(example.key)]
    held_out = [example for example in examples if is_held_out(example.key)]
    classifiers = {category: fit_voice(train, category) for category in WANTED_RECALL}
    for example in held_out:
        example.flags.update(
            name for name, classifier in classifiers.items() if classifier.detects(example.reading)
        )
    write_weights(
        "safety",
        {name: asdict(classifier) for name, classifier in classifiers.items()},
    )
    figures = measure(held_out, "", "held-out fifth, by a hash of the text")
    figures |= measure(train, "_cv", "four-fold cross-validation on the other four fifths")
    figures["holds_caught"] = holds_caught()
    write_card("safety", PARTS, CREDIT, figures)


if __name__ == "__main__":
    main()
