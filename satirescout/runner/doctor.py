"""Check the install, the library and the keys, and probe each source, for `doctor`."""

import sys
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel

from satirescout import __version__
from satirescout.analysis.model_cards import bundled_card
from satirescout.core.config import Config
from satirescout.core.config_file import table_name
from satirescout.core.errors import SatireScoutError, UsageError
from satirescout.library.library import Library
from satirescout.middlewares.budget import BUDGET_SPENT
from satirescout.runner import Crawl
from satirescout.runner.result import CrawlResult
from satirescout.runner.scout import planned_crawls
from satirescout.sources.trends.platforms import PLATFORMS
from satirescout.spiders.base import ScoutSpider
from satirescout.spiders.registry import spider_classes

_EXTRAS = {"llm": "httpx", "postgres": "psycopg", "cluster": "distributed"}
_REDDIT_KEYS = ("REDDIT_CLIENT_ID", "REDDIT_CLIENT_SECRET")
_GRADING_CARDS = ("drama", "satire-builtin", "themes")

# One request each, besides robots.txt and a token. A refusal is the answer, so nothing is retried or stored.
PROBE_SETTINGS = {
    "RETRY_ENABLED": False,
    "SATIRESCOUT_LIBRARY": "off",
    "SATIRESCOUT_CONFIG": "off",
    "STATS_DUMP": False,
    "DOWNLOAD_TIMEOUT": 15,
}


class Check(BaseModel):
    name: str
    status: Literal["ok", "skipped", "failed"]
    detail: str


def local_checks(config: Config) -> Iterator[Check]:
    python = ".".join(map(str, sys.version_info[:3]))
    if stale := [name for name in _GRADING_CARDS if bundled_card(name) is None]:
        advice = "install again, or run `make train` in a checkout"
        yield Check(
            name="install", status="failed", detail=f"{', '.join(stale)} changed since measured: {advice}"
        )
    else:
        yield Check(name="install", status="ok", detail=f"SatireScout {__version__} on Python {python}")
    for extra, module in _EXTRAS.items():
        if find_spec(module):
            yield Check(name=f"{extra} extra", status="ok", detail="installed")
        else:
            status: Literal["failed", "skipped"] = "failed" if extra == config.engine else "skipped"
            yield Check(name=f"{extra} extra", status=status, detail=f'to add it: pip install ".[{extra}]"')
    yield _check_library(config)
    yield _check_config_file(config)
    yield _check_keys(config)


def _check_config_file(config: Config) -> Check:
    try:
        if config.file.path is None:
            return Check(name="config", status="skipped", detail="none: `satirescout init` writes one")
        spiders = spider_classes(config)
        for crawl in planned_crawls(config, Path()):
            if issubclass(spider := spiders[str(crawl.spider)], ScoutSpider):
                spider.arguments_model.parse(crawl.arguments, config)
    except SatireScoutError as error:
        return Check(name="config", status="failed", detail=str(error))
    return Check(name="config", status="ok", detail=str(config.file.path))


def _check_keys(config: Config) -> Check:
    routes = (route for platform in PLATFORMS.values() for chain in platform.chains for route in chain)
    for keys in (_REDDIT_KEYS, *(route.keys for route in routes)):
        given, missing = set(keys) & set(config.keys), set(keys) - set(config.keys)
        if given and missing:
            detail = f"{', '.join(sorted(given))} is of no use alone: set {', '.join(sorted(missing))} too"
            return Check(name="keys", status="failed", detail=detail)
    if not config.keys:
        return Check(name="keys", status="skipped", detail="none is set; only the keyless routes are used")
    return Check(name="keys", status="ok", detail=f"set: {', '.join(config.keys)}")


def _check_library(config: Config) -> Check:
    if config.library_location is None:
        return Check(name="library", status="skipped", detail="off: set SATIRESCOUT_LIBRARY to keep records")
    try:
        with Library.required(config) as library:
            library.database.check()
            held = sum(library.records.counts().values())
            return Check(
                name="library", status="ok", detail=f"{library.database.name} holds {held:,} records"
            )
    except SatireScoutError as error:
        return Check(name="library", status="failed", detail=str(error))


def probes(config: Config) -> list[Crawl]:
    """Plan one request to each source that a bundled spider declares, and one story from each plug-in's spider."""
    try:
        spiders = spider_classes(config)
        tables = {name: config.file.table(table_name(name), dict[str, Any], {}) for name in spiders}
    except UsageError:  # The config's own check names the fault.
        spiders, tables = spider_classes(Config.load({"SATIRESCOUT_CONFIG": "off"})), {}
    crawls = []
    for name, spider in spiders.items():
        if issubclass(spider, ScoutSpider):
            crawls += [Crawl(spider, probe | {"limit": 1, "max_requests": 1}) for probe in spider.probes()]
        elif (given := dict(tables.get(name, {}))).pop("enabled", True):
            crawls.append(Crawl(spider, given, {"CLOSESPIDER_ITEMCOUNT": 1, "CLOSESPIDER_PAGECOUNT": 10}))
    return crawls


def source_check(result: CrawlResult) -> Check:
    (source,) = result.sources
    name = "reddit" if result.spider == "reddit" else source.name
    if source.status == "ok":
        detail = f"answers by the {source.route} route" if source.route else source.reason
        return Check(name=name, status="ok", detail=detail)
    causes = [source.failure or "", *(f"{route}: {why}" for route, why in source.skipped_routes.items())]
    detail = "; ".join(cause.rstrip(".") for cause in causes if cause and BUDGET_SPENT not in cause)
    if BUDGET_SPENT in source.reason and (not source.failure or BUDGET_SPENT in source.failure):
        # The one request was spent: on a first step that worked, or on a route that then refused.
        return Check(
            name=name, status="skipped", detail=f"one request cannot tell; run its crawl. {detail}".strip()
        )
    return Check(name=name, status=source.status or "failed", detail=detail)
