"""The manual's account of the rubrics cannot drift from the code or the cards."""

import re

import pytest

from satirescout import rubrics
from satirescout.analysis.model_cards import bundled_card
from tests.test_docs import section


def test_the_public_names():
    listed = re.findall(r"^\| `(\w+)\(", section("rubrics.md", "From Python"), re.M)
    assert sorted(listed) == rubrics.__all__


@pytest.mark.parametrize("texts", ["stories", "headlines"])
def test_the_figures_of_the_language_check(texts):
    figures = bundled_card("gibberish").figures
    real = figures[f"real_{texts}_refused"]
    caught = (
        f"{figures[f'{how}_{texts}_refused'].value:.1%}" for how in ("shuffled", "heaped", "random_letters")
    )
    row = f"| {texts.title()} | {real.value:.2%} of {real.rows:,} | {' | '.join(caught)} |"
    assert row in section("accuracy.md", "Text that is not language")
