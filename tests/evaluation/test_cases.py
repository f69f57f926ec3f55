"""The graders agree with the worked cases, and a case that is wrong is seen to fail."""

import pytest

from satirescout.evaluation.cases import SPLITS, load_cases, run_case, run_cases

CASES = {case.id: case for split in SPLITS for case in load_cases(split)}
# Copied from the rubrics' text, so that the cases' sums are checked without the graders.
WEIGHTS = {
    "reddit": {"accuracy": 20, "politeness": 20, "schema": 15, "cleaning": 15, "drama": 20, "compliance": 10},
    "satire": {
        "absurdity": 25,
        "source_quality": 20,
        "metadata": 15,
        "timeliness": 15,
        "adaptability": 15,
        "format": 10,
    },
    "trend": {"sources": 20, "themes": 20, "structure": 20, "ranking": 15, "report": 15, "resilience": 10},
}
WEIGHTS["story"] = WEIGHTS["reddit"]


def altered(**changes):
    return run_case(CASES["reddit-removed-text"].model_copy(update=changes), "train")


def test_the_graders_agree_with_every_case():
    results = run_cases()
    assert [result.id for result in results] == list(CASES)
    assert {result.id: result.differences for result in results if not result.passed} == {}


@pytest.mark.parametrize("split", SPLITS)
def test_each_split_covers_every_rubric(split):
    assert {case.rubric for case in load_cases(split)} == set(WEIGHTS)


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_a_case_is_marked_and_adds_up(case):
    weights = WEIGHTS[case.rubric]
    scored = {name: score for name, score in case.dimensions.items() if score is not None}
    mean = sum(weights[name] * score for name, score in scored.items()) / sum(map(weights.get, scored))
    lowered = {
        name for name, score in scored.items() if score < (100 if case.rubric in ("reddit", "story") else 10)
    }
    assert case.made_up
    assert set(case.dimensions) == set(weights)
    assert case.score == pytest.approx(mean * (10 if case.rubric == "trend" else 1), abs=0.02)
    assert lowered <= {hint.partition(".")[0] for hint in case.grader_hints} <= set(weights)


def test_a_total_beyond_the_tolerance_fails():
    got = altered().got
    assert altered(score=got + 0.05).passed
    result = altered(score=got + 0.06)
    assert not result.passed
    assert result.differences[0].startswith("score: expected")


@pytest.mark.parametrize(("name", "score"), [("schema", 99), ("schema", None), ("politeness", 100)])
def test_a_wrong_dimension_fails_though_the_total_is_right(name, score):
    result = altered(dimensions=CASES["reddit-removed-text"].dimensions | {name: score})
    assert [difference.partition(":")[0] for difference in result.differences] == [name]


def test_a_loss_needs_a_finding_from_the_hinted_check():
    assert altered(grader_hints=["cleaning.dedupe"]).differences == ["cleaning.dedupe: no finding names it"]


def test_an_output_with_no_total_fails():
    result = altered(output=[])
    assert (result.passed, result.got) == (False, None)
