import pytest

from satirescout.analysis.model_cards import bundled_card
from satirescout.evaluation.output import card_with_recall

PERFECT = {name: card_with_recall(name, 1) for name in ("privacy", "safety")}


@pytest.fixture(autouse=True)
def perfect_detectors(request, monkeypatch):
    """A faultless record earns 100 here, so that each test shows the cost of its own fault alone."""
    if "measured_detectors" not in request.fixturenames:
        monkeypatch.setattr(
            "satirescout.rubrics.context.bundled_card", lambda name: PERFECT.get(name) or bundled_card(name)
        )


@pytest.fixture
def measured_detectors():
    """Grade by the bundled cards, as users do."""
