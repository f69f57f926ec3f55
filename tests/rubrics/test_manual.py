"""docs/rubrics.md cannot drift from the code or the cards."""

import re

import pytest

from satirescout import rubrics
from satirescout.analysis.model_cards import bundled_card
from tests.test_docs import section


def test_the_public_names():
    listed = re.findall(r"^\| `(\w+)\(", section("rubrics.md", "From Python"), re.M)
    assert sorted(listed) == rubrics.__all__


@pytest.mark.parametrize(
    ("card", "figure", "words"),
    [
        ("privacy", "contact_recall", "contact details"),
        ("privacy", "address_recall", "whole street addresses"),
        ("safety", "self_harm_recall", "self-harm posts"),
        ("safety", "abuse_recall", "abuse posts"),
        ("safety", "moderation_violence_recall", "3 violent texts"),
    ],
)
def test_the_recall_beside_the_checks_that_share_the_detectors(card, figure, words):
    text = " ".join(section("rubrics.md", "The Reddit rubric").split())
    assert f" {bundled_card(card).figures[figure].value:.0%} of {words}" in text
