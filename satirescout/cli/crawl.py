"""`satirescout crawl`: `scrapy crawl` from any folder."""

import typer

PASS_THROUGH = {"allow_extra_args": True, "ignore_unknown_options": True}


def crawl(context: typer.Context) -> None:
    """Run a spider, with Scrapy's -a, -s, -o and -O."""
    from scrapy.cmdline import execute

    from satirescout.runner import project_settings

    settings = project_settings()
    settings.set("STATS_DUMP", False, priority="project")
    execute(["satirescout", "crawl", *context.args], settings)
