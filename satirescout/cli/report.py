"""`satirescout report`: write the trend report."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from satirescout.cli.options import Json, Output, format_of
from satirescout.core.errors import ExitStatus

if TYPE_CHECKING:
    from satirescout.core.config import Config
    from satirescout.records import Trend


def report(
    file: Annotated[
        Path | None,
        typer.Argument(help="Trend records or a Google Trends export; else the library's latest run."),
    ] = None,
    form: Annotated[str | None, typer.Option("--format", metavar="md|json|html")] = None,
    output: Output = None,
    as_json: Json = False,
) -> None:
    """Write the trend report."""
    from satirescout.cli.output import emit
    from satirescout.core.config import Config
    from satirescout.core.errors import SatireScoutError
    from satirescout.library.library import Library
    from satirescout.reports.trend_report import FORMATS, TrendReport, latest_report
    from satirescout.sources.trends.google.exports import is_export

    config, form, skipped = Config.load(), format_of(form, output, as_json, FORMATS), 0
    if file:
        trends, skipped = _read_export(file, config) if is_export(file) else _read_trends(file)
        document: TrendReport | None = TrendReport(trends, lang=config.lang)
    else:
        with Library.required(config) as library:
            document = latest_report(library, config.lang)
    if document is None:
        raise SatireScoutError(
            "the library has no trend run yet: run `satirescout crawl trends`, or name a file"
        )
    emit(document.render(form).encode(), output, spare=file)
    raise typer.Exit(ExitStatus.PARTIAL if skipped else ExitStatus.OK)


def _read_export(path: Path, config: "Config") -> tuple[list["Trend"], int]:
    from satirescout.analysis.themes import theme_finder
    from satirescout.analysis.trends import build_trends
    from satirescout.cli.display.terminal import show_error
    from satirescout.records.run import describe_unreadable
    from satirescout.sources.exchange import ParseFailure
    from satirescout.sources.trends.google.exports import read_export

    rows = read_export(path, config.now().date())
    read = [("file", row) for row in rows if not isinstance(row, ParseFailure)]
    if broken := [row for row in rows if isinstance(row, ParseFailure)]:
        show_error(f"{path}: {describe_unreadable(len(broken), len(read), broken[0].cause)}")
    return build_trends(read, {}, config.now(), theme_finder(config.file).find), len(broken)


def _read_trends(path: Path) -> tuple[list["Trend"], int]:
    """Of a trend that was appended on several days, the latest. Also the count of rows skipped."""
    from satirescout.cli.display.terminal import show_error
    from satirescout.core.files import InputFileError, limits, read_rows
    from satirescout.core.files.tables import Skipped
    from satirescout.evaluation.foreign_record import within_text_limit
    from satirescout.evaluation.trend_file import COLUMNS, read_trend

    trends: dict[str, Trend] = {}
    skipped = Skipped()
    for trend in skipped.read(map(within_text_limit, read_rows(path, COLUMNS)), read_trend):
        if trend and trend.crawl_time >= trends.get(trend.trend_id, trend).crawl_time:
            trends[trend.trend_id] = trend
        if len(trends) > limits.MAX_HELD_ROWS:
            raise InputFileError(path, f"has more than {limits.MAX_HELD_ROWS:,} trends, which is the limit")
    if not trends:
        raise InputFileError(path, f"holds no trend record{skipped.in_brackets}")
    if skipped.count:
        show_error(f"{path}: {skipped}")
    return list(trends.values()), skipped.count
