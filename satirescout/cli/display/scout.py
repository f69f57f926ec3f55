"""Print a scout's summary: each crawl, the sources that were not wholly read, and the shortlist."""

from collections.abc import Sequence

from satirescout.cli.display.summary import STATE_STYLES
from satirescout.cli.display.terminal import error_console, plain, show_error
from satirescout.reports.i18n import Phrases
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
                report = source.report()
                line = f"  {source.name} {Phrases('en').source_state(report)}: {source.failure}"
                console.print(plain(line, STATE_STYLES[report.state]))
        for error in outcome.errors:
            show_error(error)
    console.print()
    for rank, entry in enumerate(shortlist.entries, 1):
        console.print(plain(f"{rank:>2}. ", "cyan") + plain(entry.title) + plain(f"  {entry.source}", "dim"))
    if shortlist.held:
        console.print(plain(f"{shortlist.held} more held for a safety review.", "yellow"))
    console.print()
