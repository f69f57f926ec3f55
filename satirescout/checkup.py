"""What works from here: the install, the library, the keys and each source."""

import sys
from collections.abc import Iterator
from importlib.util import find_spec
from typing import Literal

from pydantic import BaseModel

from satirescout import __version__
from satirescout.analysis.cards import bundled_card
from satirescout.config import Config
from satirescout.errors import SatireScoutError
from satirescout.library.library import Library
from satirescout.net.budget import BUDGET_SPENT
from satirescout.outcome import Outcome
from satirescout.runner import Crawl
from satirescout.sources.trends.platforms import PLATFORMS
from satirescout.spiders.satire_arguments import DEFAULT_SITES

_EXTRAS = {"semantic": "onnxruntime", "llm": "httpx", "postgres": "psycopg", "cluster": "distributed"}
_GRADING_CARDS = ("drama", "satire-builtin", "themes")

# One request each, besides robots.txt and a token. A refusal is the answer, so nothing is retried or stored.
PROBE_SETTINGS = {
    "RETRY_ENABLED": False,
    "SATIRESCOUT_LIBRARY": "off",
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
    names = ", ".join(config.keys)
    yield Check(
        name="keys", status="ok" if names else "skipped", detail=f"set: {names}" if names else "none is set"
    )


def _check_library(config: Config) -> Check:
    if config.library_location is None:
        return Check(name="library", status="skipped", detail="off: set SATIRESCOUT_LIBRARY to keep records")
    try:
        with Library.required(config) as library, library.database.writing():
            held = sum(library.shelf.counts().values())
            return Check(
                name="library", status="ok", detail=f"{library.database.name} holds {held:,} records"
            )
    except SatireScoutError as error:
        return Check(name="library", status="failed", detail=str(error))


def probes() -> list[Crawl]:
    once = {"limit": 1, "max_requests": 1}
    return [
        Crawl("reddit", {"subreddit": "AITA", **once}),
        *(Crawl("satire", {"site": site, **once}) for site in DEFAULT_SITES),
        *(Crawl("trends", {"platform": name, **once}) for name in PLATFORMS),
    ]


def source_check(outcome: Outcome) -> Check:
    (source,) = outcome.sources
    name = "reddit" if outcome.spider == "reddit" else source.name
    if source.status == "ok":
        return Check(name=name, status="ok", detail=f"answers by the {source.route} route")
    causes = [source.failure or "", *(f"{route}: {why}" for route, why in source.passed_over.items())]
    detail = "; ".join(cause.rstrip(".") for cause in causes if cause and BUDGET_SPENT not in cause)
    if BUDGET_SPENT in source.reason and (not source.failure or BUDGET_SPENT in source.failure):
        # The one request was spent: on a first step that worked, or on a route that then refused.
        return Check(
            name=name, status="skipped", detail=f"one request cannot tell; run its crawl. {detail}".strip()
        )
    return Check(name=name, status=source.status or "failed", detail=detail)
