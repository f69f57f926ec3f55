"""Run the offline benchmark: the sample, the golden sets, fault injection and the grader cases."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack

from satirescout import __version__
from satirescout.analysis.llm import analyse_many, require_endpoint
from satirescout.analysis.satire.classifiers import load_classifier
from satirescout.analysis.satire.engine import analyse
from satirescout.core.config import Config
from satirescout.evaluation.cases import run_cases
from satirescout.evaluation.engine_cards import llm_card
from satirescout.evaluation.fault_injection import inject_faults
from satirescout.evaluation.golden import Agreement, GoldenSet, agreement, bundled_sets
from satirescout.evaluation.intervals import bootstrap
from satirescout.evaluation.measured import measured_figures
from satirescout.evaluation.output import Output
from satirescout.evaluation.results import Benchmark, Gain, RubricResult
from satirescout.evaluation.sample_run import crawl_sample
from satirescout.records import Grade
from satirescout.rubrics.grading import RUBRICS, target_met
from satirescout.rubrics.satire.gap import split_gap

_GAINS_SHOWN = 5


def run_benchmark(config: Config, engines: Sequence[str], golden: GoldenSet | None = None) -> Benchmark:
    """The default engine analyses the sample. `engines` are compared on the golden sets."""
    sets = [golden] if golden else bundled_sets()
    agreements = [each for engine in engines for each in _measure_engine(engine, config, sets)]
    outputs = crawl_sample()
    grades = {name: output.grade() for name, output in outputs.items()}
    gains = [gain for grade in grades.values() for gain in _gains(grade)]
    gains.sort(key=lambda gain: -gain.points / RUBRICS[gain.rubric].target)
    return Benchmark(
        version=__version__,
        rubrics={name: _result(outputs[name], grade) for name, grade in grades.items()},
        measured=measured_figures(),
        gains=gains[:_GAINS_SHOWN],
        golden=agreements,
        drills=inject_faults(outputs),
        cases=run_cases(),
    )


def _measure_engine(engine: str, config: Config, sets: list[GoldenSet]) -> list[Agreement]:
    if engine != "llm":
        classifier = load_classifier(engine)
        return [
            agreement(engine, each, [analyse(row.subject, classifier) for row in each.rows]) for each in sets
        ]
    from satirescout.library.library import Library
    from satirescout.library.model_cards import store_card

    require_endpoint(config)
    whole = GoldenSet(" + ".join(each.name for each in sets), [row for each in sets for row in each.rows])
    with ExitStack() as stack:
        memory = stack.enter_context(Library.required(config)).kv if config.library_location else None
        analyses = analyse_many(
            config.model_copy(update={"engine": "llm"}), [row.subject for row in whole.rows], memory
        )
        if memory and (card := llm_card(agreement(engine, whole, analyses))):
            store_card(memory, config, card)
    remaining = iter(analyses)
    return [agreement(engine, each, [next(remaining) for _ in each.rows]) for each in sets]


def _result(output: Output, grade: Grade) -> RubricResult:
    assert grade.total is not None
    assert grade.letter is not None
    rubric = RUBRICS[grade.rubric]
    low, high = bootstrap([record["grade"]["total"] for record in output.records], around=grade.total)
    return RubricResult(
        total=grade.total,
        letter=grade.letter,
        target=rubric.target,
        target_met=target_met(grade),
        coverage=grade.coverage,
        records=len(output.records),
        interval=(low, min(high, rubric.factor * rubric.dimensions[0].points)),
        dimensions=grade.dimensions,
        gap=split_gap(grade),
    )


def _gains(grade: Grade) -> Iterator[Gain]:
    rubric = RUBRICS[grade.rubric]
    for dimension in rubric.dimensions:
        score = grade.dimensions[dimension.name]
        if score is not None and score < dimension.points:
            points = round((dimension.points - score) * dimension.weight * rubric.factor, 2)
            cause = next((each.message for each in grade.findings if each.dimension == dimension.name), "")
            yield Gain(rubric=grade.rubric, dimension=dimension.name, points=points, cause=cause)
