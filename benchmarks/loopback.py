"""Measure the API route against a mock Reddit on loopback: its requests, and its speed beside the peers."""

import json
import os
from collections.abc import Iterator
from dataclasses import replace

from benchmarks.bench import (
    NEAR_EMPTY,
    OUT,
    SATIRESCOUT,
    Bench,
    BenchError,
    Command,
    baseline,
    items_per_cpu_second,
)
from benchmarks.inputs import ROOT
from benchmarks.posts import WANTED
from benchmarks.results import Result
from satirescout.sources.reddit.endpoints import TOKEN_PATH
from tools.standin.reddit import FakeReddit
from tools.standin.server import MockServer, Reply, Seen

_PEERS_PYTHON = ROOT / ".venv-bench" / "bin" / "python"
_PEERS = {"Scrapy with Spidermon": "spidermon_spider", "PRAW, no validation": "praw_script"}


def _mock_server(bench: Bench, count: int) -> MockServer:
    rows = map(json.loads, bench.inputs.wanted(count).read_bytes().splitlines())
    reddit = FakeReddit(sorted(rows, key=lambda row: -row["created_utc"]))

    def under_any_host(seen: Seen) -> Reply | None:
        """The peers call the server by its address."""
        if seen.host.startswith("127.0.0.1"):
            seen = replace(seen, host="www.reddit.com" if seen.path == TOKEN_PATH else "oauth.reddit.com")
        return reddit(seen)

    return MockServer(under_any_host)


def _api_crawl(server: MockServer, limit: int) -> Command:
    command: Command = [SATIRESCOUT, "crawl", "reddit", "-O", OUT]
    for argument in (f"subreddit={WANTED}", "route=api", "sort=new", f"limit={limit}"):
        command += ["-a", argument]
    for name, value in (server.settings | {"DOWNLOAD_DELAY": 0, "AUTOTHROTTLE_ENABLED": 0}).items():
        command += ["-s", f"{name}={json.dumps(value)}"]
    return command


def requests(bench: Bench) -> Iterator[Result]:
    counts: list[float] = []
    # More posts than are asked for, so that the crawl has to stop by itself.
    with _mock_server(bench, 1200) as server:
        for _ in range(bench.runs):
            server.seen.clear()
            bench.run(_api_crawl(server, 1000), 1000)
            counts.append(len(server.seen))
    work = "Requests for 1,000 posts, token included"
    yield Result(work, "The least possible", "requests", counts, [10] * bench.runs, at_most=1.2)


def peers(bench: Bench) -> Iterator[Result]:
    if not os.access(_PEERS_PYTHON, os.X_OK):
        raise BenchError("the peers are not installed: run `make bench`")
    count = bench.scaled(4000)
    sizes = (count, NEAR_EMPTY)
    ours: list[float] = []
    theirs: dict[str, list[float]] = {name: [] for name in _PEERS}
    with _mock_server(bench, count) as server:
        for _ in range(bench.runs):
            costs = [bench.run(_api_crawl(server, size), size) for size in sizes]
            ours.append(items_per_cpu_second(count, *costs))
            for name, module in _PEERS.items():
                command = baseline(module, str(server.port), WANTED, python=_PEERS_PYTHON)
                costs = [bench.run([*command, str(size), OUT], size) for size in sizes]
                theirs[name].append(items_per_cpu_second(count, *costs))
    for name, rates in theirs.items():
        yield Result(f"`route=api`, {count:,} posts, start-up aside", name, "items/CPU-s", ours, rates)
