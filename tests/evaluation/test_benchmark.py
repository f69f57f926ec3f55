import json

import pytest

from satirescout.evaluation.golden import GoldenSet, Labelled, agreement
from satirescout.evaluation.intervals import wilson
from satirescout.records import SatireAnalysis


def test_the_benchmark_fails_on_a_regression_and_names_it(command, tmp_path):
    first = command("satirescout", "benchmark", "--json", env={"SATIRESCOUT_LANG": "zh"})
    result = json.loads(first.stdout)
    assert (first.returncode, set(result["rubrics"])) == (0, {"reddit", "satire", "trend"})
    assert all(
        each["interval"][0] <= each["total"] <= each["interval"][1] for each in result["rubrics"].values()
    )
    result["rubrics"]["satire"]["total"] += 0.5
    result["rubrics"]["trend"]["total"] -= 0.5
    (tmp_path / "old.json").write_text(json.dumps(result))
    second = command("satirescout", "benchmark", "--compare", "old.json")
    assert second.returncode == 4
    assert [line.split(":")[:2] for line in second.stdout.splitlines() if " -> " in line] == [
        ["regression", " satire total"],
        ["better", " trend total"],
    ]
    assert "made-up sample" in second.stdout
    shown = " ".join(second.stdout.split())
    assert all(words in shown for words in result["meaning"].values())
    assert {each["topic"] for each in result["measured"]} == {"holds", "cards", "ranking"}
    for each in result["measured"]:
        assert (
            f"{each['label']} {'not measured' if each['value'] is None else format(each['value'], '.2f')}"
            in shown
        )
    assert result["rubrics"]["satire"]["gap"]["explanation"] in shown


@pytest.mark.parametrize("option", ["--compare", "--golden"])
def test_a_file_of_another_kind_is_bad_usage(command, tmp_path, option):
    (tmp_path / "other.json").write_text('[{"headline": "Made-Up Man Waits"}]')
    result = command("satirescout", "benchmark", option, "other.json")
    assert result.returncode == 2
    assert "other.json" in result.stderr


def test_agreement_counts_only_what_the_engine_itself_answered():
    label = Labelled(headline="x", satire_type="social", absurdity_score=6, adaptation_value="B")
    answers = [
        SatireAnalysis(engine="llm", satire_type="social", absurdity_score=6, adaptation_value="B"),
        SatireAnalysis(engine="llm", satire_type="political", absurdity_score=9, adaptation_value="C"),
        SatireAnalysis(engine="builtin", satire_type="social", absurdity_score=6, adaptation_value="B"),
    ]
    measured = agreement("llm", GoldenSet("own", [label] * 3), answers)
    assert (measured.rows, measured.answered, measured.measures["type_accuracy"].value) == (3, 2, 0.5)
    assert measured.measures["adaptation_points"].value == (10 + 6) / 2


def test_wilson_matches_the_published_example():
    assert wilson(81, 263) == (0.255, 0.366)


@pytest.mark.parametrize(("score", "elements", "points"), [(6.8, None, 10), (6.8, [], 9), (8.3, ["A"], 7)])
def test_a_golden_row_earns_what_it_would_as_a_reference(score, elements, points):
    label = Labelled(headline="x", absurdity_score=score, absurd_elements=elements)
    ours = SatireAnalysis(engine="llm", absurdity_score=6.8, absurd_elements=["A"])
    measures = agreement("llm", GoldenSet("own", [label]), [ours]).measures
    assert (measures["absurdity_points_site_known"].value, measures["absurdity_within_1_5"].value) == (
        points,
        1,
    )
