"""Print a scout's summary: each crawl, the sources that were not wholly read, and the shortlist."""

from collections.abc import Sequence

from satirescout.cli.display.summary import STATE_STYLES
from satirescout.cli.display.terminal import error_console, plain, show_error
from satirescout.reports.i18n import Phrases
from satirescout.reports.shortlist.documents import readable_title
from satirescout.reports.shortlist.ranking import Shortlist
from satirescout.runner.result import CrawlResult
from satirescout.spiders.reddit.recheck import ShortlistSpider


def _show_recheck(spider: ShortlistSpider) -> None:
    console, source = error_console(), spider.sources[0]
    counts = f"{source.read} of {len(spider.arguments.post)} candidates answered for at the source"
    console.print(plain("check  ", "bold") + plain(f"{counts}; {len(spider.withdrawals)} withdrawn"))
    if source.failure:
        console.print(plain(f"  failed, so the list may hold deleted posts: {source.failure}", "red"))
    for note in source.notes:
        console.print(plain(f"  {note}", "yellow"))


def show_scout(results: Sequence[CrawlResult], shortlist: Shortlist) -> None:
    console = error_console()
    if any(result.made_up for result in results):
        console.print(plain("Made-up sample: every story, number and link below is invented.", "bold yellow"))
    for result in results:
        if isinstance(spider := result.crawler.spider, ShortlistSpider):
            _show_recheck(spider)
            for error in result.errors:
                show_error(error)
            continue
        grade = result.grade
        graded = f", grade {grade.total:g} ({grade.letter})" if grade and grade.total is not None else ""
        skipped = ", ".join(source.name for source in result.sources if source.status == "skipped")
        console.print(
            plain(f"{result.spider:<6} ", "bold")
            + plain(f"{result.kept} kept{graded}")
            + plain(", under SATIRESCOUT_FAIL_UNDER" * result.under_target, "red")
            + plain(f"; skipped {skipped}" * bool(skipped), "dim")
        )
        for source in result.sources:
            if source.failure:
                report = source.report()
                line = f"  {source.name} {Phrases('en').source_state(report)}: {source.failure}"
                console.print(plain(line, STATE_STYLES[report.state]))
        for error in result.errors:
            show_error(error)
    console.print()
    for rank, entry in enumerate(shortlist.entries, 1):
        console.print(
            plain(f"{rank:>2}. ", "cyan")
            + plain(readable_title(entry, Phrases("en")))
            + plain(f"  {entry.source}", "dim")
        )
    for each in shortlist.withdrawn:
        console.print(plain(Phrases("en")(f"shortlist.starred_{each.reason}", id=each.key), "yellow"))
    if shortlist.held:
        console.print(plain(f"{shortlist.held} more held for a safety review.", "yellow"))
    console.print()
