"""Print the benchmark's results."""

from rich.console import Console
from rich.table import Table

from satirescout.cli.display.terminal import plain
from satirescout.evaluation.golden import Agreement
from satirescout.evaluation.results import Benchmark

_MEASURES = {
    "detection": "Taken for satire or news, rightly",
    "type_accuracy": "Same type",
    "absurdity_within_1_5": "Absurdity within 1.5",
    "adaptation_exact": "Same sketch value",
    "absurdity_points_site_known": "Absurdity points, of 10",
    "adaptation_points": "Sketch value points, of 10",
}


def _table(*headings: str) -> Table:
    return Table(*headings, box=None, header_style="dim", pad_edge=False)


def _span(interval: tuple[float, float]) -> str:
    return f"{interval[0]:.2f}-{interval[1]:.2f}"


def show_benchmark(console: Console, result: Benchmark) -> None:
    _show_measured(console, result)
    console.print()
    console.print(plain("Rubric totals, on the made-up sample", "bold"))
    console.print(plain(result.meaning["rubrics"]), soft_wrap=False)
    table = _table("rubric", "total", "95% interval", "letter", "target", "records", "coverage")
    for name, each in result.rubrics.items():
        target = plain(
            f"{each.target:g} {'met' if each.target_met else 'not met'}",
            "green" if each.target_met else "yellow",
        )
        table.add_row(
            name,
            f"{each.total:g}",
            _span(each.interval),
            each.letter,
            target,
            str(each.records),
            f"{each.coverage:.0%}",
        )
    console.print(table)
    for each in result.rubrics.values():
        if each.gap:
            console.print(plain(each.gap.explanation, "yellow"), soft_wrap=False)
    console.print()
    console.print(plain("What would gain the most", "bold"))
    for gain in result.gains:
        console.print(
            plain(f"+{gain.points:<5g} {gain.rubric} {gain.dimension}: ") + plain(gain.cause, "dim")
        )
    for dataset in dict.fromkeys(each.dataset for each in result.golden):
        _show_golden(console, [each for each in result.golden if each.dataset == dataset])
    _show_checks(console, result)
    if result.changes is not None:
        console.print()
        console.print(
            plain("Compared with the earlier run" + ("" if result.changes else ": no change"), "bold")
        )
        for change in result.changes:
            after = "gone" if change.after is None else f"{change.after:g}"
            verdict, style = ("regression", "red") if change.is_regression else ("better", "green")
            console.print(plain(f"{verdict}: {change.figure}: {change.before:g} -> {after}", style))


def _show_measured(console: Console, result: Benchmark) -> None:
    console.print(plain("Measured accuracy, on held-out real text (1 is perfect)", "bold"))
    console.print(plain(result.meaning["measured"]), soft_wrap=False)
    table, topic = _table("", "", "figure", "rows"), None
    for each in result.measured:
        figure = ("not measured", "") if each.value is None else (f"{each.value:.2f}", f"{each.rows:,}")
        table.add_row("" if each.topic == topic else each.topic, each.label, *figure)
        topic = each.topic
    console.print(table)


def _show_golden(console: Console, engines: list[Agreement]) -> None:
    first = engines[0]
    kind = (
        "made up and model-labelled: a guard against regressions, not an accuracy"
        if first.made_up
        else "your labels"
    )
    console.print()
    console.print(plain(f"{first.dataset}, {first.rows} pieces", "bold") + plain(f" ({kind})", "dim"))
    table = _table("", *(each.engine for each in engines))
    for name, label in _MEASURES.items():
        measures = [each.measures.get(name) for each in engines]
        table.add_row(
            label, *(f"{each.value:.2f} ({_span(each.interval)})" if each else "-" for each in measures)
        )
    if any(each.answered < each.rows for each in engines):
        table.add_row(
            "Answered by the engine itself", *(f"{each.answered} of {each.rows}" for each in engines)
        )
    console.print(table)


def _show_checks(console: Console, result: Benchmark) -> None:
    caught, passed = sum(each.caught for each in result.drills), sum(each.passed for each in result.cases)
    console.print()
    console.print(plain(f"Planted faults caught: {caught} of {len(result.drills)}", "bold"))
    for fault in result.drills:
        if not fault.caught:
            console.print(plain(f"  missed: {fault.name} ({fault.rubric} {fault.dimension})", "red"))
    console.print(plain(f"Grader cases passed: {passed} of {len(result.cases)}", "bold"))
    for case in result.cases:
        if not case.passed:
            console.print(plain(f"  failed: {case.id}: {'; '.join(case.differences)}", "red"))
