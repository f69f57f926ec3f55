"""Measure a crawl from a file, and the command's own start-up."""

from collections.abc import Iterator
from uuid import uuid4

from benchmarks.bench import (
    NEAR_EMPTY,
    OUT,
    SATIRESCOUT,
    Bench,
    BenchError,
    baseline,
    crawl_of,
    items_per_cpu_second,
)
from benchmarks.growth import check_stored
from benchmarks.results import Result


def crawl(bench: Bench) -> Iterator[Result]:
    count = bench.scaled(4000)
    files = {size: bench.inputs.wanted(size) for size in (count, NEAR_EMPTY)}
    stock, off, on = [], [], []
    for _ in range(bench.runs):
        costs = [bench.run(baseline("stock_spider", file, OUT), size) for size, file in files.items()]
        stock.append(items_per_cpu_second(count, *costs))
        costs = [bench.run(crawl_of(file), size) for size, file in files.items()]
        off.append(items_per_cpu_second(count, *costs))
        libraries = {size: bench.scratch / f"{uuid4()}.db" for size in files}
        costs = [bench.run(crawl_of(file), size, libraries[size]) for size, file in files.items()]
        on.append(items_per_cpu_second(count, *costs))
    check_stored(libraries[count], count)
    work = f"Crawl of {count:,} posts from a file, start-up aside"
    yield Result(work, "Stock Scrapy, no pipeline", "items/CPU-s", off, stock, at_least=0.5)
    yield Result("The same, library on", "Library off", "items/CPU-s", on, off, at_least=0.6)


def start_up(bench: Bench) -> Iterator[Result]:
    ours, theirs = [], []
    for _ in range(bench.runs):
        helped = bench.run([SATIRESCOUT, "--help"])
        versioned = bench.run([SATIRESCOUT.with_name("scrapy"), "version"])
        if "crawl" not in helped.printed or "Scrapy" not in versioned.printed:
            raise BenchError("the help or the version was not printed")
        ours.append(helped.seconds)
        theirs.append(versioned.seconds)
    yield Result("`satirescout --help`", "`scrapy version`", "s", ours, theirs, at_most=0.5)
