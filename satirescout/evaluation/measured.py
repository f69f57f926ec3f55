"""Collect from the model cards the figures that an editor cares about."""

from pydantic import BaseModel

from satirescout.analysis.model_cards import bundled_card

# By topic: the card, its figure, and what that says.
_FIGURES = {
    "holds": (
        ("reader", "holds_caught", "Stories that need a hold, held"),
        ("reader", "others_left_alone", "Other stories left alone"),
        ("safety", "holds_caught", "Held by the fast engine (builtin)"),
        ("satire-semantic", "sensitive_recall", "Sensitive satire flagged"),
        ("privacy", "overall_recall", "Personal details masked"),
    ),
    "cards": (
        ("reader", "conflict_f1", "Conflict quoted rightly (F1)"),
        ("reader", "twist_f1", "Twist quoted rightly (F1)"),
        ("reader", "ending_f1", "Ending quoted rightly (F1)"),
        ("reader", "principals_named", "Main characters named in the cast"),
    ),
    "ranking": (
        ("reader", "value_spearman", "Story value against labels (Spearman)"),
        ("satire-semantic", "absurdity_spearman", "Absurdity against labels (Spearman)"),
        ("satire-semantic", "adaptation_exact", "Sketch value exactly right"),
        ("satire-semantic", "detection_outlets", "Satire told from real news"),
    ),
}


class Measured(BaseModel):
    """One figure of a card. Its value is None where the card is missing, or older than its engine."""

    topic: str
    label: str
    card: str
    figure: str
    value: float | None = None
    rows: int | None = None
    dataset: str | None = None
    method: str | None = None


def measured_figures() -> list[Measured]:
    found = []
    for topic, figures in _FIGURES.items():
        for name, key, label in figures:
            figure = card.figures.get(key) if (card := bundled_card(name)) else None
            values = figure.model_dump() if figure else {}
            found.append(Measured(topic=topic, label=label, card=name, figure=key, **values))
    return found
