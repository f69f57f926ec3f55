"""Print a crawl's summary: each source's state, the counts, the top records and the grade."""

from collections import defaultdict
from collections.abc import Iterator

from rich.console import Console
from rich.text import Text

from satirescout.cli.display.terminal import kept_and_dropped, plain, show_error
from satirescout.extensions.run_grade import GradedRun
from satirescout.records import Record, SatirePiece, Trend
from satirescout.records.post import Post
from satirescout.records.run import drop_counts
from satirescout.reports.i18n import Phrases
from satirescout.rubrics import RUBRICS, target_met
from satirescout.rubrics.grading import LEAST_COVERAGE
from satirescout.rubrics.satire.gap import split_gap
from satirescout.runner.result import CrawlResult
from satirescout.spiders.progress import SourceProgress

_FINDINGS_SHOWN = 4
STATE_STYLES = {
    "read": "green",
    "partly_read": "yellow",
    "stale": "yellow",
    "skipped": "dim",
    "failed": "red",
}


def show_summary(console: Console, result: CrawlResult) -> None:
    if not result.errors and result.nothing_read:
        for source in result.sources:
            show_error(_failure_line(source))
        return
    if not result.nothing_read:
        for line in _lines(result):
            console.print(line)
    for error in result.errors:
        show_error(error)


def _failure_line(source: SourceProgress) -> str:
    if source.failure is None:
        return f"{source.name}: {source.reason}"
    cause = source.failure
    earlier = "; ".join(f"{routes}: {why}" for why, routes in _passed_over(source).items())
    name = "" if source.path and source.name in cause else f"{source.name}: "
    return f"{name}{cause}" + (f" (Before that, {earlier}.)" if earlier else "")


def _passed_over(source: SourceProgress) -> dict[str, str]:
    routes = defaultdict(list)
    for route, why in source.skipped_routes.items():
        routes[why].append(route)
    return {why: " and ".join(names) for why, names in routes.items()}


def _lines(result: CrawlResult) -> Iterator[Text]:
    yield plain("")
    if result.made_up:
        yield plain("Made-up sample: every story, number and link below is invented.", "bold yellow")
    elif result.replayed:
        yield plain(f"Replayed from {result.replayed}; nothing was fetched.", "yellow")
    yield from _source_lines(result.sources)
    yield from _count_lines(result)
    if result.highlights:
        yield plain("")
        yield plain(
            ("Top trends" if result.spider == "trends" else "Top stories")
            + (" (made up)" if result.made_up else ""),
            "bold",
        )
        for record in result.highlights:
            yield from _record_lines(record)
    for graded in result.graded:
        if graded.grade.total is not None:
            yield plain("")
            yield from _grade_lines(graded)
    if result.kept and not result.errors:
        yield plain("")
        saved = f"Saved to {', '.join(result.feeds)}"
        yield plain(saved if result.feeds else "No feed was written: add -O stories.jsonl (or .json, .csv).")


def _source_lines(sources: list[SourceProgress]) -> Iterator[Text]:
    explained = set()
    for source in sources:
        report = source.report()
        style = STATE_STYLES[report.state]
        route = f", by the {source.route} route" if source.route and not source.path else ""
        yield (
            plain(f"{source.name}: ", "bold")
            + plain(Phrases("en").source_state(report), style)
            + plain(f", {source.kept} kept{route}")
        )
        if source.failure:
            yield plain(f"  {source.failure}", style)
        for why, routes in _passed_over(source).items():
            if why not in explained:
                explained.add(why)
                yield plain(f"  not {routes.replace(' and ', ' or ')}: {why.partition(': ')[2]}", "dim")
        for note in source.notes:
            yield plain(f"  {note}", "dim")


def _count_lines(result: CrawlResult) -> Iterator[Text]:
    line = kept_and_dropped(result.kept, drop_counts(result.stats))
    if dead := result.stats.get("dropped_comments/deleted"):
        line += f", and left out {dead} dead comment{'s' * (dead != 1)}"
    yield plain(line + ".")
    if written := result.stats.get("feed/already_written"):
        yield plain(f"{written} were in the feed already, from an unfinished run of this command.")
    if held := result.stats.get("safety/needs_review"):
        yield plain(f"{held} flagged for review (safety.needs_review), and not shown here.", "yellow")


def _record_lines(record: Record) -> Iterator[Text]:
    if isinstance(record, Trend):
        growth = "    ?" if record.growth_7d is None else f"{record.growth_7d:4.1f}x"
        about = ", ".join([record.platform, record.region, record.direction, *record.themes])
        yield plain(f"  {growth}  ", "cyan") + plain(record.name) + plain(f"  ({about})", "dim")
    else:
        yield from _piece_lines(record) if isinstance(record, SatirePiece) else _story_lines(record)


def _story_lines(post: Post) -> Iterator[Text]:
    if post.drama is None:
        return
    drama = post.drama
    yield plain(f"  {drama.drama_score:5.1f}  ", "cyan") + plain(post.content.title)
    about = ", ".join([drama.conflict_type, *drama.drama_tags[:3]])
    yield plain(f"         {about}; hook {drama.hook_strength:g}; {post.url}", "dim")


def _piece_lines(piece: SatirePiece) -> Iterator[Text]:
    yield plain(f"  {piece.adaptation_value} {piece.absurdity_score:3.1f}  ", "cyan") + plain(piece.headline)
    if piece.absurd_premise:
        yield plain(f"         {piece.absurd_premise}", "dim")
    yield plain(f"         {piece.satire_type}; {piece.source.url}", "dim")


def _grade_lines(graded: GradedRun) -> Iterator[Text]:
    grade, met = graded.grade, target_met(graded.grade, graded.rubric)
    target = f"target {graded.rubric.target:g} {'met' if met else 'not met'}"
    name = "Grade" if grade.rubric in RUBRICS else f"Grade by the {grade.rubric} rubric"
    yield plain(f"{name} {grade.total:g} ({grade.letter})", "bold green" if met else "bold yellow") + plain(
        f", {target}, coverage {grade.coverage:.0%}"
    )
    scores = (
        f"{name} {'n/a' if score is None else f'{score:g}'}" for name, score in grade.dimensions.items()
    )
    yield plain("  " + ", ".join(scores))
    if gap := split_gap(grade):
        yield plain(f"  {gap.explanation}")
    for finding in grade.findings[:_FINDINGS_SHOWN]:
        yield plain(f"  - {finding.dimension}/{finding.check}: {finding.message}", "dim")
    if (more := len(grade.findings) - _FINDINGS_SHOWN) > 0:
        yield plain(f"  - and {more} more", "dim")
    if graded.fails_gate:
        needs = f"a total of {graded.floor:g} at a coverage of {LEAST_COVERAGE:.0%}"
        yield plain(f"  That is under SATIRESCOUT_FAIL_UNDER, which needs {needs}.", "red")
