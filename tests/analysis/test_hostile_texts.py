"""Results on the texts that `benchmarks.hostile_texts` times."""

import re

import pytest

from benchmarks.hostile_texts import ANALYSES, BODY, TITLE, hostile
from benchmarks.near_matches import near_matches, patterns_in
from satirescout.analysis.privacy import find_personal_details, mask
from satirescout.analysis.safety import assess_post
from satirescout.analysis.satire.classifiers import load_classifier
from satirescout.analysis.satire.engine import Subject, analyse
from satirescout.analysis.themes import ThemeFinder

UNPRINTABLE = "".join(map(chr, [*range(32), *range(0x7F, 0xA1), 0xD800, 0x20, 0xDFFF, 0x2028, 0xFFFF]))
STACKED_ACCENTS = "\u0301\u0316" * 20_000


@pytest.mark.parametrize("name", ANALYSES)
def test_every_hostile_text_gets_a_result(name):
    package, run = ANALYSES[name]
    for text in (UNPRINTABLE, *hostile(60, package, samples=0)):
        assert run(text, BODY) is not None
        assert run(TITLE, text) is not None


def test_the_patterns_are_found_and_matched():
    package = "satirescout.analysis.similarity"
    patterns, strings = patterns_in(package), near_matches(package, 5)
    assert any("redd" in pattern.pattern for pattern in patterns)
    assert all(any(re.search(pattern, string) for string in strings) for pattern in patterns)


@pytest.mark.parametrize(
    "noise", [UNPRINTABLE, STACKED_ACCENTS, "(" * 40_000], ids=["codes", "accents", "run"]
)
def test_noise_hides_nothing(noise):
    assert mask(f"{noise} jo@example.com") == f"{noise} [email]"
    assert assess_post("Help", f"{noise} My husband hit me.", []).needs_review
    assert ThemeFinder().find(f"{noise} #mafiaromance") == ["mafia_romance"]
    judged = [
        analyse(Subject(headline), load_classifier("builtin")) for headline in (TITLE, f"{TITLE} {noise}")
    ]
    assert judged[0].satire_probability == judged[1].satire_probability


@pytest.mark.parametrize(("link", "kind"), [("12 elm street", "address"), ("1-800-555-0100x", "phone")])
def test_a_chain_of_details_that_hide_each_other_costs_its_line_and_no_more(link, kind):
    masked = mask(f"She wrote:\n{link * 3000}\nI (28F) left.")
    assert masked == f"She wrote:\n[{kind}]\nI (28F) left."
    assert find_personal_details(masked) == []


def test_a_short_chain_keeps_its_line():
    assert mask(f"At {'12 elm street' * 3} we met") == f"At {'[address]' * 3} we met"
