"""Run `scrapy crawl` with a summary, and an exit status that reflects failures."""

import argparse

from scrapy.commands.crawl import Command as StockCrawl
from scrapy.exceptions import UsageError as ScrapyUsageError

from satirescout.core.errors import SatireScoutError, UsageError


class Command(StockCrawl):
    requires_project = False
    requires_crawler_process = False

    def process_options(self, args: list[str], opts: argparse.Namespace) -> None:
        self._bad_option: str | None = None
        try:
            super().process_options(args, opts)
        except ScrapyUsageError as error:
            self._bad_option = str(error)

    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        from satirescout.cli.display.crawling import crawl_and_show
        from satirescout.cli.display.terminal import show_error
        from satirescout.runner import Crawl
        from satirescout.runner.result import exit_status

        assert self.settings is not None
        try:
            if self._bad_option:
                raise UsageError(self._bad_option)
            if not args:
                raise UsageError("name a spider, as in: crawl reddit -a subreddit=AITA")
            if len(args) > 1:
                raise UsageError(
                    f"unexpected {args[1]!r}: name one spider, and give its arguments as -a NAME=VALUE"
                )
            self.exitcode = exit_status(crawl_and_show([Crawl(args[0], opts.spargs)], self.settings)).value
        except SatireScoutError as error:
            show_error(str(error))
            self.exitcode = error.exit_status.value
