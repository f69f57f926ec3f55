"""Measure `backfill` where one post in 500 matches."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.bench import OUT, Bench, Command, Cost, backfill_of, baseline, net
from benchmarks.posts import ONE_IN, WANTED
from benchmarks.results import Result

Pair = tuple[Cost, Cost]
"""A full run, and a near-empty one."""

_DUMPS = 4


def _dumps(bench: Bench) -> tuple[list[Path], list[Path], int]:
    """The dumps, near-empty ones, and the matches in one dump."""
    lines = bench.scaled(200_000, ONE_IN)
    return bench.inputs.dumps(_DUMPS, lines), bench.inputs.dumps(_DUMPS, ONE_IN), lines // ONE_IN


def _decompress(dumps: list[Path]) -> Command:
    return baseline("dump_script", "--decompress", *dumps)


def _script(dumps: list[Path]) -> Command:
    return baseline("dump_script", WANTED, OUT, *dumps)


def _cpu(pairs: list[Pair], aside: bool) -> list[float]:
    return [net(full.cpu_seconds, empty.cpu_seconds if aside else 0) for full, empty in pairs]


def one_core(bench: Bench) -> Iterator[Result]:
    dumps, near_empty, matches = _dumps(bench)
    dumps, near_empty = dumps[:2], near_empty[:2]
    ours, script, bare = [], [], []
    for _ in range(bench.runs):
        ours.append((bench.run(backfill_of(dumps), 2 * matches), bench.run(backfill_of(near_empty), 2)))
        script.append((bench.run(_script(dumps), 2 * matches), bench.run(_script(near_empty), 2)))
        bare.append((bench.run(_decompress(dumps)), bench.run(_decompress(near_empty))))
    full_mb, empty_mb = (int(cost.printed) / 1e6 for cost in bare[0])
    packed_mb = sum(dump.stat().st_size for dump in dumps) / 1e6
    for aside in (True, False):
        mb = full_mb - empty_mb * aside
        work = f"`backfill` of {full_mb:,.0f} MB ({packed_mb:,.0f} MB packed), one core, start-up "
        work += "aside" if aside else "included"
        rates, usual = ([mb / seconds for seconds in _cpu(pairs, aside)] for pairs in (ours, script))
        yield Result(work, "The usual script", "MB/CPU-s", rates, usual, at_least=4)
        yield Result(
            "The same", "Decompression alone", "CPU-s", _cpu(ours, aside), _cpu(bare, aside), at_most=1.5
        )
    peaks, windows = ([full.peak_mb for full, _ in pairs] for pairs in (ours, bare))
    yield Result("The same: peak memory, with zstd's window", "Decompression alone", "MB", peaks, windows)


def two_cores(bench: Bench) -> Iterator[Result]:
    dumps, near_empty, matches = _dumps(bench)
    mb = int(bench.run(_decompress(dumps)).printed) / 1e6
    pairs: dict[int, list[Pair]] = {2: [], 1: []}
    for _ in range(bench.runs):
        for workers, measured in pairs.items():
            full = bench.run(backfill_of(dumps, workers), _DUMPS * matches)
            measured.append((full, bench.run(backfill_of(near_empty, workers), _DUMPS)))
    for aside in (True, False):
        two, one = (
            [mb / net(full.seconds, empty.seconds * aside) for full, empty in measured]
            for measured in pairs.values()
        )
        work = f"`backfill` of {_DUMPS} dumps, {mb:,.0f} MB, two cores, start-up {'aside' if aside else 'included'}"
        yield Result(work, "One core", "MB/s", two, one, at_least=1.7)
