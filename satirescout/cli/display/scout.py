"""The short account of a scout."""

from collections.abc import Sequence

from satirescout.cli.display.terminal import error_console, plain, show_error
from satirescout.reports.shortlist.ranking import Shortlist
from satirescout.runner.result import CrawlResult


def show_scout(outcomes: Sequence[CrawlResult], shortlist: Shortlist) -> None:
    console = error_console()
    if any(outcome.made_up for outcome in outcomes):
        console.print(plain("Made-up sample: every story, number and link below is invented.", "bold yellow"))
    for outcome in outcomes:
        grade = outcome.grade
        graded = f", grade {grade.total:g} ({grade.letter})" if grade and grade.total is not None else ""
        skipped = ", ".join(source.name for source in outcome.sources if source.status == "skipped")
        console.print(
            plain(f"{outcome.spider:<7}", "bold")
            + plain(f"{outcome.kept} kept{graded}")
            + plain(", under SATIRESCOUT_FAIL_UNDER" * outcome.under_target, "red")
            + plain(f"; skipped {skipped}" * bool(skipped), "dim")
        )
        for source in outcome.sources:
            if source.failure:
                console.print(plain(f"  {source.name} failed: {source.failure}", "red"))
        for error in outcome.errors:
            show_error(error)
    console.print()
    for rank, entry in enumerate(shortlist.entries, 1):
        console.print(plain(f"{rank:>2}. ", "cyan") + plain(entry.title) + plain(f"  {entry.source}", "dim"))
    if shortlist.held:
        console.print(plain(f"{shortlist.held} more held for a safety review.", "yellow"))
    console.print()
