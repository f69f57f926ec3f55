"""`python -m benchmarks [ROW ...] [--runs 3] [--scale 1.0]`."""

import argparse
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import crawls, dumps, growth, hostile_texts, loopback, reading, search
from benchmarks.bench import Bench, BenchError
from benchmarks.inputs import CACHE, Inputs
from benchmarks.results import HEADER, hardware
from training.labelled import LABELLED

ROWS = {
    "crawl": crawls.crawl,
    "reading": reading.reading,
    "backfill": dumps.one_core,
    "cores": dumps.two_cores,
    "growth": growth.growth,
    "search": search.search,
    "texts": hostile_texts.hostile_texts,
    "help": crawls.start_up,
    "requests": loopback.requests,
    "peers": loopback.peers,
}


def main() -> int:
    """A ratio that falls short is a finding; only a measurement that went wrong is a failure."""
    parser = argparse.ArgumentParser("python -m benchmarks", description="Speed and scale, beside baselines.")
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"any of {', '.join(ROWS)}; all by default")
    parser.add_argument("--runs", type=int, default=3, help="repeats of each measurement but memory")
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies the size of the inputs")
    given = parser.parse_args()
    if unknown := [row for row in given.rows if row not in ROWS]:
        parser.error(f"unknown row {unknown[0]!r}: choose from {', '.join(ROWS)}")
    if given.runs < 1 or not given.scale > 0:
        parser.error("--runs and --scale must be above 0")
    if not (LABELLED / "stories").is_dir():
        parser.error(f"the inputs are built from {LABELLED / 'stories'}, which is missing: set LABELLED")

    print(f"{hardware()}. Medians of {given.runs} runs, at scale {given.scale:g}.\n\n{HEADER}", flush=True)
    inputs, failed, took = Inputs(), False, []
    with TemporaryDirectory(dir=CACHE, prefix="run-") as scratch:
        bench = Bench(inputs, Path(scratch), given.runs, given.scale)
        for row in given.rows or ROWS:
            started = time.perf_counter()
            try:
                for result in ROWS[row](bench):
                    print(result.line(), flush=True)
            except BenchError as error:
                failed = True
                print(f"{row} failed: {error}", file=sys.stderr)
            took.append(f"{row} {time.perf_counter() - started:.0f} s")
    print(f"\nTook: {', '.join(took)}.")
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
