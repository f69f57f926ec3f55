"""Measure memory at ten times the input, and then the library that those crawls filled."""

import json
import sqlite3
import subprocess
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

from benchmarks.bench import SATIRESCOUT, Bench, BenchError, backfill_of, crawl_of, environment
from benchmarks.results import Result

_TOP = 10


def growth(bench: Bench) -> Iterator[Result]:
    usual = bench.scaled(10_000)
    sizes = (10 * usual, usual)
    # Plain files: zstd's window fills with its input up to 2 GB, whoever reads it.
    files = {size: bench.inputs.wanted(size) for size in sizes}
    libraries = {size: bench.scratch / f"library-{size}.db" for size in sizes}
    # Sharing the machine changes no peak, so these run two at a time.
    with ThreadPoolExecutor(2) as pool:
        crawls = [pool.submit(bench.run, crawl_of(files[size]), size, libraries[size]) for size in sizes]
        backfills = [pool.submit(bench.run, backfill_of([files[size]]), size) for size in sizes]
    for work, runs in (("a crawl, library on", crawls), ("`backfill`, library off", backfills)):
        large, small = ([run.result().peak_mb] for run in runs)
        work = f"Peak memory of {work}, {sizes[0]:,} posts kept"
        yield Result(work, f"{usual:,} posts", "MB", large, small, at_most=1.3)

    for size, library in libraries.items():
        check_stored(library, size)
    shortlists, pages = [], []
    for _ in range(bench.runs):
        shortlists.append([_shortlist(bench, library) for library in libraries.values()])
        pages.append([_first_page(bench, library) for library in libraries.values()])
    timings = {
        "`shortlist`": shortlists,
        "The board, from launch to first page": [[launch for launch, _ in pair] for pair in pages],
        "The board's first page, the request alone": [[request for _, request in pair] for pair in pages],
    }
    for work, pairs in timings.items():
        large, small = map(list, zip(*pairs, strict=True))
        yield Result(f"{work}, {sizes[0]:,} records", f"{usual:,} records", "s", large, small, at_most=2)


def check_stored(library: Path, count: int) -> None:
    with closing(sqlite3.connect(library)) as database:
        (stored,) = database.execute("SELECT count(*) FROM records").fetchone()
    if stored != count:
        raise BenchError(f"the library holds {stored} records, not {count}")


def _shortlist(bench: Bench, library: Path) -> float:
    cost = bench.run([SATIRESCOUT, "shortlist", "--json", "--top", str(_TOP)], library=library)
    if (listed := len(json.loads(cost.printed))) != _TOP:
        raise BenchError(f"the shortlist has {listed} entries, not {_TOP}")
    return cost.seconds


def _first_page(bench: Bench, library: Path) -> tuple[float, float]:
    """Seconds since the launch, and since the request."""
    command = [str(SATIRESCOUT), "serve", "--port", "0", "--top", str(_TOP)]
    launched = time.perf_counter()
    with subprocess.Popen(
        command, cwd=bench.scratch, env=environment(library), stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            assert server.stdout
            url = urlsplit(server.stdout.readline().strip())
            if not url.port:
                raise BenchError("the board printed no address")
            asked = time.perf_counter()
            with closing(HTTPConnection("127.0.0.1", url.port, timeout=120)) as connection:
                connection.request("GET", f"{url.path}?{url.query}")
                page = connection.getresponse().read()
            answered = time.perf_counter()
        finally:
            server.terminate()
    if (cards := page.count(b"<article")) != _TOP:
        raise BenchError(f"the board shows {cards} cards, not {_TOP}")
    return answered - launched, answered - asked
