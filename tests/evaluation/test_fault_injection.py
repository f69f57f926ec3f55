from copy import deepcopy

import pytest

from satirescout.evaluation.fault_injection import FAULTS, InjectedFault, inject_faults, run_on
from satirescout.evaluation.fault_injection.edits import put
from satirescout.evaluation.fault_injection.fault import GATE
from satirescout.evaluation.fault_injection.story import as_forum_crawl
from satirescout.evaluation.output import Output
from satirescout.rubrics.grading import RUBRICS

EVERY_FAULT = [(rubric, fault.name) for rubric, faults in FAULTS.items() for fault in faults]


@pytest.fixture(scope="module")
def results(sample_outputs):
    untouched = deepcopy(sample_outputs)
    found = {(result.rubric, result.name): result for result in inject_faults(sample_outputs)}
    assert sample_outputs == untouched
    return found


@pytest.mark.parametrize(("rubric", "name"), EVERY_FAULT)
def test_the_planted_fault_is_caught(results, rubric, name):
    assert results[rubric, name].caught, results[rubric, name]


def test_the_faults_cover_every_dimension_of_every_rubric():
    covered = {
        (rubric, fault.dimension)
        for rubric, faults in FAULTS.items()
        for fault in faults
        if fault.dimension != GATE
    }
    assert covered == {(name, each.name) for name, rubric in RUBRICS.items() for each in rubric.dimensions}
    assert len(set(EVERY_FAULT)) == len(EVERY_FAULT) >= 55


@pytest.mark.parametrize("rubric", FAULTS)
def test_a_prepared_baseline_is_clean(results, rubric):
    points = {each.name: each.points for each in RUBRICS[rubric].dimensions}
    for fault in FAULTS[rubric]:
        # The detectors' measured recall keeps `compliance` under full marks.
        if fault.prepare and fault.dimension != "compliance":
            assert results[rubric, fault.name].before == points[fault.dimension], fault.name


@pytest.mark.parametrize("rubric", FAULTS)
def test_planting_nothing_is_not_caught(sample_outputs, rubric):
    one_a_dimension = {fault.dimension: fault._replace(plant=lambda _: None) for fault in FAULTS[rubric]}
    good = sample_outputs.get(rubric) or as_forum_crawl(sample_outputs["reddit"])
    for result in run_on(good, one_a_dimension.values()):
        assert not result.caught
        assert result.before == result.after is not None
        assert result.finding is None


@pytest.mark.parametrize(
    ("dimension", "cause", "plant", "falls", "named"),
    [
        pytest.param("schema", "hook_strength", put("drama.hook_strength", 11), False, False, id="elsewhere"),
        pytest.param("drama", "drama_tags", put("drama.hook_strength", 11), True, False, id="other cause"),
        pytest.param("drama", "estimate", put("drama.hook_strength", 11), True, False, id="old finding"),
        pytest.param("compliance", "username", put("source.author", "made_up_1"), False, True, id="no loss"),
    ],
)
def test_it_takes_both_a_fall_and_a_new_finding(sample_outputs, dimension, cause, plant, falls, named):
    [result] = run_on(sample_outputs["reddit"], [InjectedFault("trial", dimension, cause, plant)])
    assert (result.after < result.before, result.finding is not None) == (falls, named)
    assert not result.caught


def test_a_fault_with_nowhere_to_go_is_not_caught():
    results = inject_faults({rubric: Output(rubric, []) for rubric in FAULTS})
    assert len(results) == len(EVERY_FAULT)
    assert not any(result.caught for result in results)
